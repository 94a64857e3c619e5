//! What a class inherits, as far as the sources show. An answer is `None` where it takes javac.

use std::sync::Arc;

use super::{Hierarchy, SourceType, Supertype};
use crate::java::model::{ClassId, Flags, Method, MethodSummary, TypeRef};
use crate::java::serializable;

/// These have no member that a generated one could meet.
const WITHOUT_MEMBERS: [&str; 3] = ["java.lang.Object", "java.lang.Cloneable", "java.io.Serializable"];

/// All supertypes of one class.
pub struct Ancestry<'h, 'a> {
    hierarchy: &'h Hierarchy<'a>,
    class: SourceType,
    sources: Vec<SourceType>,
    is_complete: bool,
}

impl<'a> Hierarchy<'a> {
    pub fn ancestry(&self, class: ClassId) -> Ancestry<'_, 'a> {
        let supertypes = self.supertypes(class);
        let is_complete = supertypes.iter().all(|supertype| match supertype {
            Supertype::Source(source) => !source.summary().has_unlisted_members,
            Supertype::Library(names) => has_no_members(names),
        });
        let class = SourceType { file: Arc::clone(self.own_summary()), position: class.0 };
        let sources = Vec::from_iter(supertypes.into_iter().filter_map(Supertype::into_source));
        let has_certain_supertypes = |heir: &SourceType| {
            !heir.summary().is_in_code && heir.summary().supertypes.iter().all(|it| self.is_certain(it, heir.parent()))
        };
        if !sources.iter().chain([&class]).all(has_certain_supertypes) {
            return Ancestry { hierarchy: self, class, sources: Vec::new(), is_complete: false };
        }
        Ancestry { hierarchy: self, class, sources, is_complete }
    }

    /// Tells whether a type's name in the body of `scope` can only mean what [`Self::resolve`] finds.
    fn is_certain(&self, written: &str, scope: Option<SourceType>) -> bool {
        let first = written.split('.').next().unwrap_or(written);
        for scope in std::iter::successors(scope, SourceType::parent) {
            if SourceType::declared(&scope.file, Some(scope.position), first).is_some() {
                return true;
            }
            if let Some(inherited) = self.member(scope.clone(), first, 0) {
                return !inherited.summary().access.is_empty() || inherited.file.package == scope.file.package;
            }
            let mut unseen = self.all_supertypes(&scope, 0).into_iter().filter_map(Supertype::into_library);
            if scope.summary().is_in_code || unseen.any(|names| !has_no_members(&names)) {
                return false;
            }
        }
        true
    }
}

fn has_no_members(names: &[String]) -> bool {
    names.iter().any(|name| WITHOUT_MEMBERS.contains(&name.as_str()))
}

impl Ancestry<'_, '_> {
    pub fn has_field(&self, name: &str) -> Option<bool> {
        self.answer(self.sources.iter().any(|it| it.summary().fields.iter().any(|field| field == name)))
    }

    pub fn has_method(&self, name: &str) -> Option<bool> {
        self.answer(self.sources.iter().any(|it| it.summary().methods.iter().any(|method| method.name == name)))
    }

    pub fn may_run_static_code(&self) -> Option<bool> {
        self.answer(self.sources.iter().any(|it| it.summary().may_run_static_code))
    }

    /// Tells whether an instance method of the class overrides or implements one of a supertype other than `Object`.
    pub fn is_overridden_by(&self, method: &Method) -> Option<bool> {
        let mut answer = self.answer(false);
        for supertype in &self.sources {
            let namesakes = supertype.summary().methods.iter().filter(|inherited| inherited.name == method.name);
            for inherited in namesakes.filter(|inherited| inherited.parameters.len() == method.parameters.len()) {
                match self.has_signature(method, inherited, supertype) {
                    Some(true) => return Some(true),
                    Some(false) => {}
                    None => answer = None,
                }
            }
        }
        answer
    }

    fn answer(&self, is_found: bool) -> Option<bool> {
        (is_found || self.is_complete).then_some(is_found)
    }

    fn has_signature(&self, method: &Method, inherited: &MethodSummary, owner: &SourceType) -> Option<bool> {
        let is_visible = inherited.flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
            || owner.file.package == self.class.file.package;
        if !is_visible || inherited.flags.contains(Flags::STATIC) {
            return Some(false);
        }
        if inherited.is_generic || !method.type_parameters.is_empty() {
            return None;
        }
        let mut answer = Some(true);
        for (own, (name, dimensions)) in method.parameters.iter().zip(&inherited.parameters) {
            match self.has_erasure(&own.ty, name, *dimensions, owner) {
                Some(true) => {}
                Some(false) => return Some(false),
                None => answer = None,
            }
        }
        answer
    }

    /// Compares a type of the class with one that is written in `owner`.
    fn has_erasure(&self, own: &TypeRef, name: &str, dimensions: usize, owner: &SourceType) -> Option<bool> {
        if is_type_variable(name, owner) || is_type_variable(&own.name, &self.class) {
            return None;
        }
        if own.dimensions != dimensions || own.wrapper().is_some() || TypeRef::simple(name).wrapper().is_some() {
            return Some(own.dimensions == dimensions && own.name == name);
        }
        let resolve = |name: &str, scope: &SourceType| {
            let is_certain = self.hierarchy.is_certain(name, Some(scope.clone()));
            is_certain.then(|| self.hierarchy.resolve(name, &scope.file, Some(scope.clone()), 0))
        };
        match (resolve(&own.name, &self.class)?, resolve(name, owner)?) {
            // The file's own types have a second summary in the index.
            (Supertype::Source(own), Supertype::Source(other)) => Some(qualified_name(&own) == qualified_name(&other)),
            (Supertype::Library(own), Supertype::Library(other)) => is_same_library_type(&own, &other),
            _ => None,
        }
    }
}

fn is_type_variable(name: &str, scope: &SourceType) -> bool {
    let mut around = std::iter::successors(Some(scope.clone()), SourceType::parent);
    around.any(|class| class.summary().type_parameters.iter().any(|parameter| parameter == name))
}

fn qualified_name(of: &SourceType) -> Vec<String> {
    let around = std::iter::successors(Some(of.clone()), SourceType::parent);
    around.map(|class| class.summary().name.clone()).chain([of.file.package.clone()]).collect()
}

/// Each type has one of its names.
fn is_same_library_type(own: &[String], other: &[String]) -> Option<bool> {
    let mut shared = own.iter().filter(|name| other.contains(name)).peekable();
    if shared.peek().is_none() {
        return (own.len() == 1 && other.len() == 1).then_some(false);
    }
    let is_certain = own.len() == 1 || other.len() == 1 || own == other;
    (is_certain || shared.any(|name| serializable::is_common_in_java_lang(name))).then_some(true)
}
