//! Where a file has the JDK's imports among the others.

use super::Import;
use crate::base::text::{Span, lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImportOrder {
    /// All stand in one alphabetical list, as in Google's style.
    OneList,
    /// `is_apart` says whether a blank line parts the groups.
    JdkFirst {
        is_apart: bool,
    },
    JdkLast {
        is_apart: bool,
    },
}

pub fn is_jdk_import(path: &str) -> bool {
    path.starts_with("java.") || path.starts_with("javax.")
}

impl ImportOrder {
    pub fn is_apart(self) -> bool {
        matches!(self, ImportOrder::JdkFirst { is_apart: true } | ImportOrder::JdkLast { is_apart: true })
    }

    /// Only a file that has both kinds can show it.
    pub fn of(imports: &[Import], source: &str) -> Option<ImportOrder> {
        let imports: Vec<&Import> = imports.iter().filter(|import| !import.is_static).collect();
        let is_apart =
            |pair: &[&Import]| lines::within(source, Span::new(pair[0].span.end, pair[1].span.start)).count() > 2;
        let is_border = |pair: &&[&Import]| is_jdk_import(&pair[0].path) != is_jdk_import(&pair[1].path);
        let borders: Vec<&[&Import]> = imports.windows(2).filter(is_border).collect();
        let is_one_list = imports.windows(2).all(|pair| pair[0].path <= pair[1].path && !is_apart(pair));
        match borders[..] {
            [_, ..] if is_one_list => Some(ImportOrder::OneList),
            [only] if is_jdk_import(&only[0].path) => Some(ImportOrder::JdkFirst { is_apart: is_apart(only) }),
            [only] => Some(ImportOrder::JdkLast { is_apart: is_apart(only) }),
            _ => None,
        }
    }
}
