//! Finds Lombok in what `dependency:tree` writes.

use super::lombok::LOMBOK_GROUP;

/// Each level of the tree takes this many columns.
const INDENT: usize = 3;

/// The nodes are `group:artifact:type:version`, and below the root they end with a scope.
pub struct DependencyTree<'a>(Vec<(usize, Vec<&'a str>)>);

impl<'a> DependencyTree<'a> {
    pub fn parse(text: &'a str) -> DependencyTree<'a> {
        let node = |line: &'a str| {
            let start = line.find(char::is_alphanumeric)?;
            let parts: Vec<&str> = line[start..].split_whitespace().next()?.split(':').collect();
            (parts.len() >= 4).then_some((start / INDENT, parts))
        };
        DependencyTree(text.lines().filter_map(node).collect())
    }

    fn is_of(&self, node: &[&str]) -> bool {
        self.0.first().is_some_and(|(_, root)| root[..2] == node[..2])
    }

    /// Gives Lombok's version, and the outermost library on the way to it. `modules` are the project's own trees.
    pub fn lombok(&self, modules: &[DependencyTree]) -> Option<(String, Option<String>)> {
        let mut route: Vec<&[&str]> = Vec::new();
        for (depth, node) in self.0.iter().skip(1) {
            route.truncate(depth.saturating_sub(1));
            if node[..2] == [LOMBOK_GROUP, "lombok"] {
                let library = route.iter().find(|node| !modules.iter().any(|module| module.is_of(node)));
                let name = |node: &&[&str]| format!("{}:{}:{}", node[0], node[1], node[node.len() - 2]);
                return Some((node[node.len() - 2].to_owned(), library.map(name)));
            }
            route.push(node);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::DependencyTree;

    #[test]
    fn the_library_is_the_first_node_that_is_no_module() {
        let core =
            DependencyTree::parse("shop:core:jar:1\n\\- org.projectlombok:lombok:jar:1.18.30:compile (optional)");
        let web = DependencyTree::parse(
            "shop:web:jar:1\n+- a:first:jar:2:compile\n|  \\- a:inner:jar:2:compile\n\\- shop:core:jar:1:compile\n   \
             \\- b:sdk:jar:linux:3:compile\n      \\- b:base:jar:3:compile\n         \
             \\- org.projectlombok:lombok:jar:1.18.12:compile\n",
        );
        let modules = [core, web];
        assert_eq!(modules[0].lombok(&modules), Some(("1.18.30".to_owned(), None)));
        assert_eq!(modules[1].lombok(&modules), Some(("1.18.12".to_owned(), Some("b:sdk:3".to_owned()))));
    }
}
