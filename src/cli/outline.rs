//! `unlombok outline`.

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::exit::Exit;
use super::inputs::{Inputs, sources_of};
use super::messages::{self, counted, printable};
use super::output::{Output, json};
use super::summary::Summary;
use crate::base::diagnostic::Diagnostic;
use crate::expand::templates::{ClassData, Declaration, MethodData};
use crate::migration::{Expander, Tally, Task};

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.value_name("FILE").help("A Java file, or `-` for standard input")))]
pub struct OutlineArgs {
    /// `json` prints the data that templates see
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    output_format: OutputFormat,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum OutputFormat {
    #[default]
    Text,
    Json,
}

#[derive(Serialize)]
struct Report {
    classes: Vec<ClassData>,
}

pub fn run(args: &OutlineArgs) -> Result<Exit, Diagnostic> {
    if !args.inputs.reads_standard_input()? && !args.inputs.names_one_file() {
        return Err(Diagnostic::new("outline takes one file", "name a Java file, or `-` for standard input"));
    }
    let mut command_line = args.inputs.command_line()?;
    // A class has the members of a kept annotation too.
    command_line.options.takes_all_features = true;
    let sources = &sources_of(command_line)?;
    let expander = Expander::new(sources, Task::Outline);
    let mut tally = Tally::default();
    let mut classes = Vec::new();
    for file in sources.selection.files().map(|found| expander.expand_found(&found)) {
        messages::print(&messages::diagnostics(&file.path, file.text(), &file.expansion.diagnostics));
        tally.add(Tally::of(&file, sources));
        classes.extend(file.classes);
    }
    let is_complete = tally.failed + tally.left == 0;
    let summary = counted(classes.len(), "type", "types") + if is_complete { "" } else { ", as written" };
    let mut output = Output::new();
    output.write(&match args.output_format {
        OutputFormat::Text => classes.iter().map(text).collect::<Vec<_>>().join("\n").into_bytes(),
        OutputFormat::Json => json(&Report { classes })?,
    });
    Summary::new(summary).print(&tally, sources, output)
}

fn text(class: &ClassData) -> String {
    let heading = format!("{} {}{}", class.declaration.kind, class.qualified_name, class.type_parameters);
    let fields = class.fields.iter().map(|it| (&it.declaration, format!("{} {}", it.ty, it.declaration.name)));
    let methods = class.constructors.iter().chain(&class.methods).map(|it| (&it.declaration, header(it)));
    let members: Vec<(String, String)> =
        fields.chain(methods).map(|(it, rest)| (origin(it), modifiers(it) + &rest)).collect();
    let width = members.iter().map(|(origin, _)| origin.chars().count()).max().unwrap_or(0);
    let heading = format!("{}{heading} ({})", modifiers(&class.declaration), origin(&class.declaration));
    let lines = members.iter().map(|(origin, member)| format!("  {origin:width$}  {member}"));
    std::iter::once(heading).chain(lines).map(|line| printable(&line) + "\n").collect()
}

fn origin(declaration: &Declaration) -> String {
    match (declaration.origin.line, &declaration.origin.generated_by) {
        (Some(line), _) => format!("line {line}"),
        (None, maker) => maker.clone().unwrap_or_else(|| "generated".to_owned()),
    }
}

fn modifiers(declaration: &Declaration) -> String {
    declaration.modifiers.iter().flat_map(|keyword| [keyword, " "]).collect()
}

fn header(method: &MethodData) -> String {
    let parameters: Vec<String> = method.parameters.iter().map(|it| format!("{} {}", it.ty, it.name)).collect();
    let name = format!("{}({})", method.declaration.name, parameters.join(", "));
    let throws = if method.throws.is_empty() { String::new() } else { format!("throws {}", method.throws.join(", ")) };
    let parts = [method.type_parameters.as_str(), method.ty.as_deref().unwrap_or(""), &name, &throws];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
