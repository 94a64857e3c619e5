//! Runs an annotation's templates at one place, and gathers what they change.

use std::sync::Arc;

use minijinja::value::Serde;
use minijinja::{Environment, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{self, Change};
use super::config::{EVERY_CLASS, FileTemplates, Templates};
use super::data::Describer;
use super::engine::{Budget, Engines, verbatim_parts};
use super::file::{self, FileRequest};
use super::fragments::not_java;
use super::members::{self, Existing};
use super::origins::{Generated, label};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::identifiers;
use crate::base::text::{Span, lines};
use crate::handlers::{Context, Handled};
use crate::java::model::{Annotation, Changes, ClassId, Classes, MethodId, Snippet, Target};

pub struct Site<'a> {
    target: Target,
    class: ClassId,
    /// The templates that run on every class have none.
    annotation: Option<Arc<Annotation>>,
    pub span: Span,
    label: String,
    templates: &'a Templates,
}

/// Nothing is applied before all of a round's templates have run, so they all see the same class.
#[derive(Default)]
pub struct Results {
    reports: Vec<Diagnostic>,
    snippets: Vec<(ClassId, Snippet)>,
    bodies: Vec<(MethodId, Change, Span, String)>,
    pub files: Vec<FileRequest>,
    pub generated: Vec<Generated>,
    pub written: Vec<Written>,
}

/// This is the code that a template put into the file.
pub struct Written {
    pub site: Span,
    pub template: String,
    pub text: String,
}

pub struct Outputs<'a> {
    context: &'a Context<'a>,
    describer: &'a Describer<'a>,
    engines: &'a Engines,
    budget: &'a mut Budget,
    classes: FxHashMap<usize, Value>,
    existing: FxHashMap<usize, Existing>,
    /// These are the variables of the method whose annotations are being expanded.
    variables: Option<(MethodId, FxHashSet<String>)>,
    results: Results,
}

impl<'a> Site<'a> {
    /// A local variable is no site.
    pub fn new(
        target: Target,
        annotation: &Arc<Annotation>,
        source: &str,
        templates: &'a Templates,
    ) -> Option<Site<'a>> {
        let class = match target {
            Target::Class(class) => class,
            Target::Field(field) => field.class,
            Target::Method(method) | Target::Parameter(method, _) => method.class,
            Target::Local(_) => return None,
        };
        let (span, annotation) = (annotation.span, Some(Arc::clone(annotation)));
        Some(Site { target, class, annotation, span, label: label(span, source), templates })
    }

    /// Reports point at the class's keyword and name.
    pub fn of_class(classes: &Classes, class: ClassId, source: &str, templates: &'a Templates) -> Site<'a> {
        let (name, site) = (&classes[class].name, classes[class].site.as_ref());
        let header = site.map_or(Span::default(), |site| Span::new(site.header, site.body.start));
        let length = header.of(source).find(&format!(" {name}")).map_or(0, |before| before + 1 + name.len());
        let span = Span::new(header.start, header.start + length);
        Site { target: Target::Class(class), class, annotation: None, span, label: EVERY_CLASS.to_owned(), templates }
    }
}

/// `cause` continues the template's name.
pub fn failure(site: Span, template: &str, cause: &str) -> Diagnostic {
    Problem::Template.at(site, format!("the template `{template}` {cause}"), "correct the template, or its use here")
}

impl<'a> Outputs<'a> {
    pub fn new(
        context: &'a Context<'a>,
        describer: &'a Describer<'a>,
        engines: &'a Engines,
        budget: &'a mut Budget,
    ) -> Outputs<'a> {
        let (classes, existing, variables, results) = Default::default();
        Outputs { context, describer, engines, budget, classes, existing, variables, results }
    }

    pub fn into_results(self) -> Results {
        self.results
    }

    pub fn add(&mut self, site: &Site) -> Handled {
        let Templates { members, body, file, warn, error, priority: _ } = site.templates;
        let data = self.data(site);
        warn.iter().try_for_each(|template| self.report(Problem::CustomWarning, site, template, &data))?;
        error.iter().try_for_each(|template| self.report(Problem::CustomError, site, template, &data))?;
        // The other templates may count on what `error` rules out.
        if self
            .results
            .reports
            .last()
            .is_some_and(|last| last.problem == Problem::CustomError && last.span == Some(site.span))
        {
            return Ok(());
        }
        members.iter().try_for_each(|template| self.members(site, template, &data))?;
        body.iter().try_for_each(|template| self.body(site, template, &data))?;
        file.iter().try_for_each(|templates| self.file(site, templates, &data))
    }

    fn data(&mut self, site: &Site) -> Value {
        let (describer, classes) = (self.describer, &self.context.changes);
        let class = self.classes.entry(site.class.0).or_insert_with(|| Serde(describer.class(site.class)).into());
        let mut data: Vec<(&str, Value)> = vec![("class", class.clone())];
        match site.target {
            Target::Field(id) => data.push(("field", Serde(describer.field(id)).into())),
            Target::Method(id) | Target::Parameter(id, _) => data.push(("method", Serde(describer.method(id)).into())),
            Target::Class(_) | Target::Local(_) => {}
        }
        if let Target::Parameter(id, index) = site.target {
            data.push(("parameter", Serde(describer.parameter(&classes[id].parameters[index])).into()));
        }
        data.push(("element", data[data.len() - 1].1.clone()));
        let arguments = site.annotation.iter().flat_map(|annotation| &annotation.arguments);
        data.push(("args", Value::from_pairs(arguments.map(|it| (it.name.clone(), describer.source(it.value.span))))));
        data.push((
            "options",
            Value::from_pairs(self.context.settings.options.for_templates.clone().unwrap_or_default()),
        ));
        data.push(("body", body::PLACEHOLDER.into()));
        Value::from_pairs(data)
    }

    /// Gives `None` for white space, with which a template says that it has nothing to do here.
    fn render(
        &mut self,
        engine: &Environment,
        site: &Site,
        template: &str,
        data: &Value,
    ) -> Result<Option<String>, Diagnostic> {
        let text = self.budget.render(engine, template, data).map_err(|cause| failure(site.span, template, &cause))?;
        if text.contains(body::PLACEHOLDER) && site.templates.body.as_deref() != Some(template) {
            return Err(failure(site.span, template, "has `{{ body }}`, which only a `body` template can"));
        }
        Ok(Some(text).filter(|text| !text.trim().is_empty()))
    }

    fn report(&mut self, problem: Problem, site: &Site, template: &str, data: &Value) -> Handled {
        let text = self.render(&self.engines.reports, site, template, data)?.unwrap_or_default();
        let messages = text.lines().map(str::trim).filter(|message| !message.is_empty());
        let remedy = format!("this comes from `{template}` of unlombok.toml");
        self.results.reports.extend(messages.map(|message| problem.at(site.span, message, &remedy)));
        Ok(())
    }

    fn members(&mut self, site: &Site, template: &str, data: &Value) -> Handled {
        let Some(text) = self.render(&self.engines.code, site, template, data)? else { return Ok(()) };
        let (classes, source) = (&self.context.changes, self.context.file.source.as_str());
        let existing =
            self.existing.entry(site.class.0).or_insert_with(|| members::existing(classes, site.class, source));
        let added = members::read(&text, (classes, &self.describer.keys), site.class, existing, &site.label);
        let added = added.map_err(|cause| failure(site.span, template, &not_java(cause)))?;
        self.results.snippets.extend(added.snippets.into_iter().map(|snippet| (site.class, snippet)));
        self.results.generated.extend(added.generated);
        self.results.written.push(Written { site: site.span, template: template.to_owned(), text });
        Ok(())
    }

    fn body(&mut self, site: &Site, template: &str, data: &Value) -> Handled {
        let (classes, source) = (&self.context.changes, self.context.file.source.as_str());
        let id = match site.target {
            Target::Method(id) | Target::Parameter(id, _) if classes[id].body.is_some() => id,
            _ => {
                let cause = format!("`{}` changes a body, and there is none here", site.label);
                return Err(Problem::Misuse.at(site.span, cause, "put it on a method or constructor that has one"));
            }
        };
        let Some(text) = self.render(&self.engines.code, site, template, data)? else { return Ok(()) };
        self.variables.take_if(|(method, _)| *method != id);
        let (_, taken) = self.variables.get_or_insert_with(|| (id, body::variables(&classes[id], source)));
        let change = body::read(&text, &verbatim_parts(&self.engines.code, template, data), taken);
        let change = change.map_err(|cause| failure(site.span, template, &cause))?;
        self.results.written.push(Written { site: site.span, template: template.to_owned(), text });
        self.results.bodies.push((id, change, site.span, template.to_owned()));
        Ok(())
    }

    fn file(&mut self, site: &Site, templates: &FileTemplates, data: &Value) -> Handled {
        let Some(name) =
            self.render(&self.engines.code, site, &templates.name, data)?.map(|name| name.trim().to_owned())
        else {
            return Ok(());
        };
        if !identifiers::is_identifier(&name) {
            let cause = format!("gives the name `{}`, which is no Java identifier", lines::excerpt(&name, 0));
            return Err(failure(site.span, &templates.name, &cause));
        }
        let template = &templates.text;
        let Some(text) = self.render(&self.engines.code, site, template, data)? else { return Ok(()) };
        let fragment = file::read(&text, self.context.file).map_err(|cause| failure(site.span, template, &cause))?;
        self.results.files.push(FileRequest { name, fragment, site: site.span, template: template.clone() });
        Ok(())
    }
}

impl Results {
    /// Moves the members and bodies into the changes, and gives the reports and failures.
    pub fn apply(&mut self, changes: &mut Changes) -> Vec<Diagnostic> {
        let mut diagnostics = std::mem::take(&mut self.reports);
        self.snippets.drain(..).for_each(|(class, snippet)| changes.add_snippet(class, snippet));
        let mut wrappers = Vec::new();
        for (id, change, site, template) in self.bodies.drain(..) {
            match change {
                Change::Wrap(wrapper) => wrappers.push((id, wrapper)),
                Change::Replace(_) if changes[id].body.as_ref().is_some_and(|body| body.replacement.is_some()) => {
                    diagnostics.push(failure(site, &template, "replaces a body that another annotation replaces too"));
                }
                Change::Replace(statements) => changes.replace_body(id, statements),
            }
        }
        // The first annotation's wrapper ends up outermost.
        wrappers.into_iter().rev().for_each(|(id, wrapper)| changes.wrap_body(id, wrapper));
        diagnostics
    }
}
