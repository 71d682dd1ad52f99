//! Green Hackenbush.
