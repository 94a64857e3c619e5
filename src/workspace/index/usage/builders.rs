//! Finds a file that could be using a builder. The time for each builder doesn't grow with the number of files.

use super::corpus::{self, Corpus};
use super::files::Usage;
use super::mentions::{FileMentions, Mention, Subclass};
use crate::java::model::BuilderNames;

/// All that may use a builder. Its own file may differ from what is on disk, and so comes beside the others.
struct BuilderUsers<'a> {
    usage: &'a Usage,
    own: Corpus,
}

type Use<'a> = (&'a FileMentions, &'static str);

impl Usage {
    /// Gives a reason to keep each of the builders of the file `own`, if there is one.
    pub fn possible_uses(&self, mut own: FileMentions, builders: &[BuilderNames]) -> Vec<Option<String>> {
        let receivers = std::mem::take(&mut own.receivers);
        let is_variable = |name: &str| own.has(Mention::Variable(name)) || self.sources.has(Mention::Variable(name));
        let calls = Vec::from_iter(receivers.into_iter().filter(|(name, _)| is_variable(name)).map(|(_, call)| call));
        own.keys.extend(calls);
        let search = BuilderUsers { usage: self, own: Corpus::new(vec![own.sorted()]) };
        let reason = |builder: &BuilderNames| match search.first_use(builder) {
            Some((file, deed)) => Some(format!("{} {deed}", self.shown(&file.path))),
            None => self.unknown_user(),
        };
        builders.iter().map(reason).collect()
    }
}

impl BuilderUsers<'_> {
    fn first_use(&self, builder: &BuilderNames) -> Option<Use<'_>> {
        let family = corpus::family(&self.sources(), builder.owner);
        let said = |deed: &'static str| move |file| (file, deed);
        (self.naming(builder, &family).map(said("names it")))
            .or_else(|| self.quoting(builder, &family).map(said("may look it up by reflection")))
            .or_else(|| self.extending(builder))
            .or_else(|| self.calling(builder).map(said("may call it")))
            .or_else(|| self.delegating(builder).map(said("may delegate to it")))
            // MapStruct takes the builder of each type that it meets, also that of a property.
            .or_else(|| {
                self.user_with(Mention::Word("mapstruct"), builder).map(said("is a MapStruct mapper that may use it"))
            })
    }

    fn sources(&self) -> [&Corpus; 2] {
        [&self.own, &self.usage.sources]
    }

    fn all_files(&self) -> [&Corpus; 3] {
        [&self.own, &self.usage.sources, self.usage.resources()]
    }

    fn with(&self, mention: Mention) -> Option<&FileMentions> {
        self.all_files().into_iter().find_map(|corpus| corpus.with(mention).next())
    }

    /// Finds a file that has the mention, and names one of the classes.
    fn beside(&self, classes: &[&str], mention: Mention) -> Option<&FileMentions> {
        let in_corpus =
            |corpus| classes.iter().find_map(|class| Corpus::with_both(corpus, Mention::Word(class), mention).next());
        self.all_files().into_iter().find_map(in_corpus)
    }

    fn user_with(&self, mention: Mention, builder: &BuilderNames) -> Option<&FileMentions> {
        self.own.with(mention).next().or_else(|| self.usage.sources.user_with(mention, builder.top_level_class))
    }

    fn subclasses_of(&self, class: &str) -> impl Iterator<Item = (&FileMentions, &Subclass)> {
        self.sources().map(|corpus| corpus.subclasses_of(class)).into_iter().flatten()
    }

    /// Finds the name of a builder class, or a static method on the name of its class.
    fn naming(&self, builder: &BuilderNames, family: &[&str]) -> Option<&FileMentions> {
        let by_class = |class: &&str| {
            // A name such as `Builder` means this one only beside that of its class.
            let find =
                |mention| if class.contains(builder.owner) { self.with(mention) } else { self.beside(family, mention) };
            find(Mention::Word(class)).or_else(|| find(Mention::Commented(class)))
        };
        let by_static_method = |&name: &&str| {
            let qualified = family.iter().find_map(|&owner| self.with(Mention::MemberOf { owner, name }));
            let plain = [Mention::PlainCall(name), Mention::MemberOf { owner: "", name }];
            qualified.or_else(|| plain.into_iter().find_map(|mention| self.beside(family, mention)))
        };
        let in_other_language = |&name: &&str| {
            let corpora = [&self.usage.sources, self.usage.resources()];
            let pairs = corpora.into_iter().flat_map(|corpus| family.iter().map(move |&class| (corpus, class)));
            pairs
                .flat_map(|(corpus, class)| corpus.with_both(Mention::Word(class), Mention::Word(name)))
                .find(|file| !file.is_understood)
        };
        (builder.classes.iter().find_map(by_class))
            .or_else(|| builder.static_methods.iter().find_map(by_static_method))
            .or_else(|| builder.static_methods.iter().chain(&builder.instance_methods).find_map(in_other_language))
    }

    fn quoting(&self, builder: &BuilderNames, family: &[&str]) -> Option<&FileMentions> {
        let in_sources = |mention: Mention| self.sources().into_iter().find_map(|corpus| corpus.with(mention).next());
        let by_method = |&name: &&str| {
            (in_sources(Mention::String(name)).or_else(|| in_sources(Mention::CallInString(name))))
                .or_else(|| self.beside(family, Mention::MemberInString(name)))
        };
        // Code may put the name together, as in `type.getName() + "$" + type.getSimpleName() + "Builder"`.
        let by_suffix = |class: &&str| {
            let suffix = class.strip_prefix(builder.owner).unwrap_or(class);
            in_sources(Mention::String(suffix)).or_else(|| in_sources(Mention::String(&format!("${suffix}"))))
        };
        let mut methods = builder.static_methods.iter().chain(&builder.instance_methods);
        methods.find_map(by_method).or_else(|| builder.classes.iter().find_map(by_suffix))
    }

    fn extending(&self, builder: &BuilderNames) -> Option<Use<'_>> {
        let mut files = self.subclasses_of(builder.owner).map(|(file, _)| file).peekable();
        let first = *files.peek()?;
        if let Some(file) = files.find(|file| builder.is_inherited && file.has(Mention::Word("SuperBuilder"))) {
            return Some((file, "has a subclass with a builder of its own"));
        }
        // There it may implement a method of an interface, or be overridden.
        (!builder.instance_methods.is_empty()).then_some((first, "has a subclass that inherits a method of it"))
    }

    fn delegating(&self, builder: &BuilderNames) -> Option<&FileMentions> {
        self.user_with(Mention::Word("Delegate"), builder).filter(|_| !builder.instance_methods.is_empty())
    }

    /// Finds a call on an object, which Java allows for a static method too.
    fn calling(&self, builder: &BuilderNames) -> Option<&FileMentions> {
        let on_object = |&name: &&str| self.user_with(Mention::CallOnObject(name), builder);
        let in_any_way = |&name: &&str| {
            let ways = [Mention::Member(name), Mention::PlainCall(name), Mention::DeclaresMethod(name)];
            let in_source = ways.into_iter().find_map(|mention| self.user_with(mention, builder));
            // A template reads an object whose class it doesn't name.
            in_source.or_else(|| self.usage.resources().with(Mention::Member(name)).next())
        };
        builder
            .static_methods
            .iter()
            .find_map(on_object)
            .or_else(|| builder.instance_methods.iter().find_map(in_any_way))
    }
}
