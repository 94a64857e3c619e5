//! All classes of a file, and the questions that span several of them.

use std::ops::{Index, IndexMut};

use super::{Class, ClassId, ClassKind, Field, FieldId, MemberId, Method, MethodId, Modifiers, Nesting};

/// Every class comes after the one around it.
#[derive(Clone, Debug, Default)]
pub struct Classes(Vec<Class>);

impl Classes {
    pub fn push(&mut self, class: Class) -> ClassId {
        self.0.push(class);
        ClassId(self.0.len() - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Class> + Clone {
        self.0.iter()
    }

    pub fn contains(&self, class: ClassId) -> bool {
        class.0 < self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.0.len()).map(ClassId)
    }

    /// Gives the class, then each class around it.
    pub fn outwards(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&inner| self[inner].parent)
    }

    pub fn top_level_of(&self, class: ClassId) -> ClassId {
        self.outwards(class).last().unwrap_or(class)
    }

    pub fn method_ids(&self, class: ClassId) -> impl Iterator<Item = MethodId> + use<> {
        (0..self[class].methods.len()).map(move |index| MethodId { class, index })
    }

    /// Gives the name with those of the package and of the classes around it.
    pub fn qualified_name(&self, package: &str, class: ClassId) -> String {
        let mut names: Vec<&str> = self.outwards(class).map(|outer| self[outer].name.as_str()).collect();
        names.push(package);
        names.into_iter().rev().filter(|name| !name.is_empty()).collect::<Vec<_>>().join(".")
    }

    pub fn members(&self, class: ClassId) -> impl Iterator<Item = MemberId> {
        let fields = (0..self[class].fields.len()).map(move |index| MemberId::Field(FieldId { class, index }));
        let methods = (0..self[class].methods.len()).map(move |index| MemberId::Method(MethodId { class, index }));
        fields.chain(methods).chain(self[class].member_classes.iter().copied().map(MemberId::Class))
    }

    /// Gives a member's modifiers and, if it is written, an offset on the line of its name.
    pub fn declaration(&self, member: MemberId) -> (&Modifiers, Option<usize>) {
        match member {
            MemberId::Class(id) => (&self[id].modifiers, self[id].site.as_ref().map(|site| site.header)),
            MemberId::Field(id) => (&self[id].modifiers, self[id].site.map(|site| site.name.start)),
            MemberId::Method(id) => (&self[id].modifiers, self[id].site.map(|name| name.start)),
        }
    }

    /// Gives the class's fields for which `keep` holds.
    pub fn fields_where(&self, class: ClassId, keep: impl Fn(&Field) -> bool) -> Vec<FieldId> {
        (0..self[class].fields.len()).map(|index| FieldId { class, index }).filter(|&id| keep(&self[id])).collect()
    }

    pub fn field_named(&self, class: ClassId, name: &str) -> Option<FieldId> {
        self[class].fields.position(name).map(|index| FieldId { class, index })
    }

    pub fn member_class(&self, class: ClassId, name: &str) -> Option<ClassId> {
        self[class].member_classes.iter().copied().find(|&member| self[member].name == name)
    }

    pub fn modifiers_mut(&mut self, member: MemberId) -> &mut Modifiers {
        match member {
            MemberId::Class(id) => &mut self[id].modifiers,
            MemberId::Field(id) => &mut self[id].modifiers,
            MemberId::Method(id) => &mut self[id].modifiers,
        }
    }

    /// Tells whether instances of the class have no enclosing instance.
    pub fn is_static(&self, id: ClassId) -> bool {
        let class = &self[id];
        let is_in_interface = class.parent.is_some_and(|parent| self[parent].is_interface());
        match class.nesting {
            Nesting::TopLevel => true,
            Nesting::Member => class.kind != ClassKind::Class || class.modifiers.is_static() || is_in_interface,
            Nesting::Local | Nesting::Anonymous => class.kind != ClassKind::Class,
        }
    }

    /// Tells whether the class is local or anonymous, or lies inside such a class.
    pub fn is_local(&self, class: ClassId) -> bool {
        self.outwards(class).any(|outer| matches!(self[outer].nesting, Nesting::Local | Nesting::Anonymous))
    }

    pub fn top_level_class_at(&self, offset: usize) -> Option<ClassId> {
        let holds_offset = |class: &Class| class.site.as_ref().is_some_and(|site| site.body.range().contains(&offset));
        self.0.iter().position(holds_offset).map(ClassId)
    }
}

macro_rules! index_by {
    ($id_type:ty => $output:ty, |$classes:ident, $id:ident| $place:expr) => {
        impl Index<$id_type> for Classes {
            type Output = $output;

            fn index(&self, $id: $id_type) -> &$output {
                let $classes = &self.0;
                &$place
            }
        }

        impl IndexMut<$id_type> for Classes {
            fn index_mut(&mut self, $id: $id_type) -> &mut $output {
                let $classes = &mut self.0;
                &mut $place
            }
        }
    };
}

index_by!(ClassId => Class, |classes, id| classes[id.0]);
index_by!(FieldId => Field, |classes, id| classes[id.class.0].fields[id.index]);
index_by!(MethodId => Method, |classes, id| classes[id.class.0].methods[id.index]);
