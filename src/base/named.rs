//! Enums whose variants have one spelling in flags, JSON and messages.

/// Declares `enum Name { Variant = "spelling" }` with `name`, `Display` and serde.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $spelling:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$variant_attribute])* #[serde(rename = $spelling)] $variant,)+
        }

        impl $name {
            /// Every value, in order.
            #[allow(dead_code, reason = "not every enum is ever listed")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The spelling used on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }
    };
}
pub(crate) use named_enum;
