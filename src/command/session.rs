//! The flags that all subcommands share, and what follows from them.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Limits, Progress, Warning};
use indicatif::{ProgressBar, ProgressStyle};

use crate::catalogue::Catalogue;
use crate::command::failure::describe;
use crate::command::terminal::printable;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// Print one JSON object per answer, on one line, with exact numbers as strings
    #[arg(long, global = true)]
    pub json: bool,
    /// Compute and print only these fields
    #[arg(long, global = true, value_name = "A,B", value_delimiter = ',')]
    pub fields: Option<Vec<String>>,
    /// Use at most N threads
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Give up after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Give up past this much memory [default: 4096]
    #[arg(long, global = true, value_name = "MB")]
    max_memory: Option<usize>,
    /// Answer a bad line of standard input with its error, and go on; each line has the whole timeout
    #[arg(long, global = true)]
    pub keep_going: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 30 or 0.5"),
    }
}

/// One run of the command.
#[derive(Debug)]
pub struct Session {
    pub options: Options,
    pub catalogue: Catalogue,
    /// When the timeout began to run.
    start: Cell<Instant>,
    limits: Limits,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Session {
    pub fn new(options: Options, catalogue: Catalogue) -> Self {
        let start = Instant::now();
        let mut limits = Limits::default();
        if let Some(megabytes) = options.max_memory {
            limits = limits.max_memory(megabytes.saturating_mul(1 << 20));
        }
        let bar = Arc::new(OnceLock::new());
        if io::stderr().is_terminal() {
            let bar = Arc::clone(&bar);
            limits = limits.on_progress(move |progress| {
                if start.elapsed() > Duration::from_millis(500) {
                    show(bar.get_or_init(ProgressBar::no_length), progress, start);
                }
            });
        }
        Self {
            options,
            catalogue,
            start: Cell::new(start),
            limits,
            bar,
        }
    }

    /// The name of the catalogue's ruleset, if it has only one.
    pub fn sole_ruleset(&self) -> Option<&str> {
        match self.catalogue.entries() {
            [only] => Some(only.name()),
            _ => None,
        }
    }

    /// Whether `word` names a ruleset. A bare octal code does not count, since 0.5 is also a value.
    pub fn is_ruleset(&self, word: &str) -> bool {
        word.starts_with(char::is_alphabetic) && self.catalogue.entry(word).is_some()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.start.get().checked_add(self.options.timeout?)
    }

    /// Lets the timeout run from now.
    pub fn restart_clock(&self) {
        self.start.set(Instant::now());
    }

    /// In megabytes.
    pub fn max_memory(&self) -> usize {
        self.options.max_memory.unwrap_or(4096)
    }

    /// The limits for every query: they share one deadline, and draw the progress bar.
    pub fn limits(&self) -> Limits {
        (self.deadline().into_iter()).fold(self.limits.clone(), Limits::deadline)
    }

    /// The limits for a try that leaves time for other work: a third of what remains, and no
    /// more than `patience`.
    pub fn limits_for_a_try(&self, patience: Duration) -> Limits {
        let now = Instant::now();
        let share =
            (self.deadline()).map_or(patience, |end| end.saturating_duration_since(now) / 3);
        let end = now.checked_add(share.min(patience));
        end.into_iter().fold(self.limits(), Limits::deadline)
    }

    /// The limits with the timeout counted from each query, since a person's thinking is free.
    pub fn limits_per_query(&self) -> Limits {
        self.options
            .timeout
            .into_iter()
            .fold(self.limits.clone(), Limits::timeout)
    }

    /// Runs `work`, and if a person has to wait for it or it is too much, says how to do without.
    pub fn hinting_at_fields<T>(
        &self,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        const PATIENCE: Duration = Duration::from_secs(1);
        if self.options.fields.is_some() {
            return work();
        }
        let (finished, wait) = mpsc::channel::<bool>();
        let bar = &self.bar;
        thread::scope(|scope| {
            scope.spawn(move || {
                if wait.recv_timeout(PATIENCE) != Ok(true) {
                    let hint = "hint: the value is the slow part; `--fields outcome,winning_moves` skips it";
                    let say = || drop(writeln!(io::stderr(), "{hint}"));
                    bar.get().map_or_else(say, |bar| bar.suspend(say));
                }
            });
            let result = work();
            let _ = finished.send(!result.as_ref().is_err_and(|error| error.limit().is_some()));
            result
        })
    }

    /// Tells of a doubt about the file `place`.
    pub fn warn(&self, place: &str, line: Option<usize>, doubt: &str) {
        self.hide_progress();
        let text = describe(Some(place), line, None, doubt);
        let _ = writeln!(io::stderr(), "warning: {}", printable(&text));
    }

    pub fn warn_all(&self, place: &str, warnings: &[Warning]) {
        for warning in warnings {
            self.warn(place, warning.line(), warning.message());
        }
    }

    /// Clears the progress bar's line. It comes back if more progress is reported.
    pub fn hide_progress(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn show(bar: &ProgressBar, progress: Progress, start: Instant) {
    if bar.is_finished() {
        bar.reset();
    }
    let template = match progress.total() {
        Some(_) => "{wide_bar} {human_pos}/{human_len} {msg}",
        None => "{spinner} working: {human_pos} done {msg}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.update(|state| {
        state.set_len(progress.total().unwrap_or(0));
        state.set_pos(progress.done());
    });
    bar.set_message(format!("({:.1} s)", start.elapsed().as_secs_f64()));
}
