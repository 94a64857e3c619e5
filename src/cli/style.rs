//! The arguments that say what the generated code looks like.

use clap::Args;

use crate::base::diagnostic::Diagnostic;
use crate::config::options::{annotation_name, warning_name};
use crate::config::{CodeStyle, NullCheck, Options, Rule, StaticMethod, ValStyle, Wrapping};
use crate::rules;

#[derive(Args)]
#[command(next_help_heading = "Style")]
pub struct StyleArgs {
    /// `exact`, `clean` or `idiomatic` [default: exact, or clean for migrate]
    ///
    /// `exact` compiles to Lombok's instructions. `clean` reads as a person writes, and keeps the API, hash values,
    /// toString, exceptions and the serialized form. With `idiomatic` hash values change: that changes the iteration
    /// order of a HashMap or HashSet with such keys, and breaks whatever stores hash codes or shards by them.
    #[arg(long, value_name = "STYLE", value_parser = CodeStyle::parse)]
    style: Option<CodeStyle>,

    /// Add these rules to the style, such as objects-hash,try-with-resources
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = Rule::parse, long_help = rules_help())]
    tidy: Option<Vec<Rule>>,

    /// Take these rules out of the style
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = Rule::parse)]
    no_tidy: Option<Vec<Rule>>,

    /// What `val` becomes: `final-var`, `var` or `type` [default: final-var]
    ///
    /// `var` keeps the `final` only of what may be a constant. `type` writes the type out wherever it has a name, for
    /// which it asks javac. Below Java 10 the type is always written.
    #[arg(long, value_name = "FORM", value_parser = ValStyle::parse)]
    val: Option<ValStyle>,

    /// Check for null with this call, such as 'com.acme.Checks.notNull({name}, "{name} is null")'
    #[arg(long, value_name = "CALL", value_parser = NullCheck::parse)]
    null_check: Option<NullCheck>,

    /// Throw undeclared exceptions through this static method, such as com.acme.Errors.rethrow
    #[arg(long, value_name = "FQN", value_parser = StaticMethod::parse)]
    sneaky_throw: Option<StaticMethod>,

    /// Put this annotation where Lombok's @NonNull stood, such as org.jspecify.annotations.NonNull
    #[arg(long, value_name = "FQN", value_parser = annotation_name)]
    non_null_annotation: Option<String>,

    /// Mark generated methods and classes with this annotation, so that coverage tools skip them
    #[arg(long, value_name = "FQN", value_parser = annotation_name)]
    generated_annotation: Option<String>,

    /// Write the class that --sneaky-throw or --generated-annotation names, if no source declares it
    #[arg(long)]
    pub create_missing: bool,

    /// Put @SuppressWarnings with these names on generated methods and classes, for a linter that reads it
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = warning_name)]
    suppress_warnings: Option<Vec<String>>,

    /// Wrap generated lines at this column [default: from .editorconfig or the build, else 120]
    #[arg(long, value_name = "NUMBER", value_parser = Wrapping::parse_width)]
    line_width: Option<usize>,

    /// Declare the parameters of generated methods `final`
    #[arg(long)]
    final_parameters: bool,
}

fn rules_help() -> String {
    let names = |keeps_behaviour: bool| {
        let rules =
            Rule::ALL.iter().filter(|&&rule| rules::definition(rule).guarantee.keeps_behaviour() == keeps_behaviour);
        Vec::from_iter(rules.map(|rule| rule.name())).join(", ")
    };
    format!(
        "Add these rules to the style, such as objects-hash,try-with-resources\n\n\
         These keep the program's behaviour: {}. These change what can be seen: {}.",
        names(true),
        names(false)
    )
}

impl StyleArgs {
    /// This is for a run whose result goes elsewhere than into the project.
    pub fn refuse_new_classes(&self) -> Result<(), Diagnostic> {
        if self.create_missing {
            let remedy = "run `unlombok apply --create-missing` on files or folders, or drop the flag";
            return Err(Diagnostic::new("--create-missing writes only among the project's own sources", remedy));
        }
        Ok(())
    }

    pub fn options(&self) -> Options {
        Options {
            style: self.style,
            tidy: self.tidy.clone(),
            no_tidy: self.no_tidy.clone(),
            val: self.val,
            null_check: self.null_check.clone(),
            sneaky_throw: self.sneaky_throw.clone(),
            non_null_annotation: self.non_null_annotation.clone(),
            generated_annotation: self.generated_annotation.clone(),
            suppress_warnings: self.suppress_warnings.clone(),
            line_width: self.line_width,
            final_parameters: self.final_parameters.then_some(true),
            ..Options::default()
        }
    }
}
