//! The collection types that `@Singular` knows.

/// What one entry of a collection consists of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Elements,
    Map,
    Table,
}

/// How `build` makes the collection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    /// Empty, a singleton or an `ArrayList`.
    List,
    /// Empty, a singleton or a linked hash set or map.
    Hashed,
    /// A tree set or map.
    Sorted,
    /// By the `Builder` of [`Collection::guava`].
    Guava,
}

#[derive(Clone, Copy)]
pub struct Collection {
    pub package: &'static str,
    pub name: &'static str,
    pub shape: Shape,
    pub filling: Filling,
    /// The immutable class that stands for it under `lombok.singular.useGuava`.
    pub guava: &'static str,
}

pub const GUAVA: &str = "com.google.common.collect";

const fn jdk(name: &'static str, shape: Shape, filling: Filling, guava: &'static str) -> Collection {
    Collection { package: "java.util", name, shape, filling, guava }
}

const fn guava(name: &'static str, shape: Shape) -> Collection {
    Collection { package: GUAVA, name, shape, filling: Filling::Guava, guava: name }
}

const COLLECTIONS: [Collection; 17] = [
    Collection { package: "java.lang", ..jdk("Iterable", Shape::Elements, Filling::List, "ImmutableList") },
    jdk("Collection", Shape::Elements, Filling::List, "ImmutableList"),
    jdk("List", Shape::Elements, Filling::List, "ImmutableList"),
    jdk("Set", Shape::Elements, Filling::Hashed, "ImmutableSet"),
    jdk("SortedSet", Shape::Elements, Filling::Sorted, "ImmutableSortedSet"),
    jdk("NavigableSet", Shape::Elements, Filling::Sorted, "ImmutableSortedSet"),
    jdk("Map", Shape::Map, Filling::Hashed, "ImmutableMap"),
    jdk("SortedMap", Shape::Map, Filling::Sorted, "ImmutableSortedMap"),
    jdk("NavigableMap", Shape::Map, Filling::Sorted, "ImmutableSortedMap"),
    Collection { guava: "ImmutableList", ..guava("ImmutableCollection", Shape::Elements) },
    guava("ImmutableList", Shape::Elements),
    guava("ImmutableSet", Shape::Elements),
    guava("ImmutableSortedSet", Shape::Elements),
    guava("ImmutableMap", Shape::Map),
    guava("ImmutableBiMap", Shape::Map),
    guava("ImmutableSortedMap", Shape::Map),
    guava("ImmutableTable", Shape::Table),
];

impl Collection {
    /// Lombok goes by the name alone, whatever is imported.
    pub fn named(written: &str) -> Option<Collection> {
        COLLECTIONS.into_iter().find(|collection| written == collection.name || written == collection.qualified_name())
    }

    pub fn qualified_name(&self) -> String {
        format!("{}.{}", self.package, self.name)
    }
}

impl Shape {
    pub fn arity(self) -> usize {
        match self {
            Shape::Elements => 1,
            Shape::Map => 2,
            Shape::Table => 3,
        }
    }
}
