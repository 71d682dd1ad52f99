//! The operator boilerplate of types that are cheaper to borrow than to clone.

/// From `&T op &T`, derives the three forms with owned operands and both forms of `op=`.
macro_rules! forward_binary {
    ($type:ty, $op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl std::ops::$op for $type {
            type Output = $type;
            #[inline]
            fn $method(self, other: $type) -> $type {
                std::ops::$op::$method(&self, &other)
            }
        }

        impl std::ops::$op<&$type> for $type {
            type Output = $type;
            #[inline]
            fn $method(self, other: &$type) -> $type {
                std::ops::$op::$method(&self, other)
            }
        }

        impl std::ops::$op<$type> for &$type {
            type Output = $type;
            #[inline]
            fn $method(self, other: $type) -> $type {
                std::ops::$op::$method(self, &other)
            }
        }

        impl std::ops::$assign<&$type> for $type {
            #[inline]
            fn $assign_method(&mut self, other: &$type) {
                *self = std::ops::$op::$method(&*self, other);
            }
        }

        impl std::ops::$assign for $type {
            #[inline]
            fn $assign_method(&mut self, other: $type) {
                *self = std::ops::$op::$method(&*self, &other);
            }
        }
    };
}

pub(crate) use forward_binary;
