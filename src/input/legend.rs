//! What a user says that the symbols mean: `wall=X,open=O`.

use crate::base::choice::unknown_choice;
use crate::base::error::{Error, error};
use crate::base::text::{excerpt, fold_width};

/// Symbols with their roles. A role may have several symbols.
#[derive(Clone, Default)]
pub(crate) struct Legend(Vec<(&'static str, String)>);

impl Legend {
    pub fn parse(text: Option<&str>, roles: &[&'static str]) -> Result<Self, Error> {
        let plain: String = text.unwrap_or_default().chars().map(fold_width).collect();
        let mut legend = Self::default();
        for entry in plain.split(',').filter(|entry| !entry.trim().is_empty()) {
            let (name, symbol) = entry
                .split_once('=')
                .ok_or_else(|| error!(BadOption, "option.legend", value = excerpt(entry)))?;
            let role = roles.iter().find(|role| role.eq_ignore_ascii_case(name.trim()));
            let role = role.ok_or_else(|| unknown_choice("legend", name.trim(), roles))?;
            let symbol = match symbol.trim() {
                "" | "space" => " ",
                symbol => symbol,
            };
            if legend.role(symbol).is_some() {
                return Err(error!(BadOption, "option.legend-twice", symbol = excerpt(symbol)));
            }
            legend.add(role, symbol);
        }
        Ok(legend)
    }

    pub fn add(&mut self, role: &'static str, symbol: &str) {
        self.0.push((role, symbol.to_owned()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn role(&self, symbol: &str) -> Option<&'static str> {
        self.0.iter().find(|(_, known)| known == symbol).map(|&(role, _)| role)
    }

    /// The first symbol with this role.
    pub fn symbol(&self, role: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == role).map(|(_, symbol)| symbol.as_str())
    }

    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, symbol)| symbol.as_str())
    }
}
