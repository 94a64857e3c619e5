//! Black-box tests of the real binary. They are one executable, so that they link once and share one JVM.

#[cfg(unix)]
mod action;
mod architecture;
mod assumptions;
mod bad_input;
#[cfg(unix)]
mod boundary;
mod branches;
mod build_files;
mod commands;
mod delombok;
mod delombok_format;
mod delombok_jars;
mod description;
mod encodings;
mod field_defaults;
mod fixtures;
#[cfg(unix)]
mod gradle;
mod index;
#[cfg(unix)]
mod interruptions;
mod kept_lines;
mod look;
mod manual;
#[cfg(unix)]
mod migrate;
mod misuse;
mod older_lomboks;
mod other_builds;
mod outline;
mod own_annotation_mistakes;
mod own_annotations;
mod paths;
#[cfg(target_os = "linux")]
mod progress;
mod project_format;
mod projects;
mod proof;
mod proof_mutants;
mod properties;
mod readers;
mod record_conditions;
mod record_properties;
mod records;
mod removal;
mod removal_leftovers;
mod removal_properties;
mod reports;
mod rule_limits;
mod rule_properties;
#[cfg(unix)]
mod secrets;
mod selection;
mod serialized_form;
mod since;
mod slow;
mod stored_formats;
mod styles;
#[path = "../support/mod.rs"]
mod support;
mod team_helpers;
mod tidy_rules;
mod typed;
mod unknown_properties;
mod unknowns;
mod unlombok_toml;
mod unused_builders;
mod verify_classes;
mod verify_sources;
mod walking;
#[cfg(unix)]
mod writing;

/// The smallest file that has something to expand, and what it becomes.
const LOMBOK: &str = "import lombok.Getter;\n\nclass A {\n    @Getter int size;\n}\n";
const EXPANDED: &str = "class A {\n    int size;\n\n    public int getSize() {\n        return size;\n    }\n}\n";
