//! Lists the attributes of a class, a member, a record component or a method's code.

use noak::AccessFlags;
use noak::error::DecodeErrorKind;
use noak::reader::cpool::{Class, Index};
use noak::reader::{Attribute, AttributeContent as Content, DecodeMany};

use super::error::Result;
use super::flags::{CLASS_FLAGS, METHOD_FLAGS, modifiers};
use super::pool::Pool;
use super::{annotations, code, module_info};
use crate::verify::listing::{END_OF_RECORD, Line, Listing};

pub type Attributes<'a> = DecodeMany<'a, Attribute<'a>, u16>;

/// For debuggers only, or computed from the instructions.
const IGNORED: [&str; 6] = [
    "SourceFile",
    "SourceDebugExtension",
    "LineNumberTable",
    "LocalVariableTable",
    "LocalVariableTypeTable",
    "StackMapTable",
];

/// Read by [`relatives`] and by the pool.
const READ_ELSEWHERE: [&str; 4] = ["InnerClasses", "NestMembers", "PermittedSubclasses", "BootstrapMethods"];

pub fn list<'a>(pool: &Pool<'a>, attributes: Attributes<'a>, listing: &mut Listing) -> Result<()> {
    let mut named = Vec::new();
    for attribute in attributes {
        let attribute = attribute?;
        named.push((pool.text(attribute.name())?, attribute));
    }
    named.retain(|(name, _)| !IGNORED.contains(&name.as_str()) && !READ_ELSEWHERE.contains(&name.as_str()));
    // Lombok rewrites some class files, and leaves their attributes in another order.
    named.sort_by(|a, b| a.0.cmp(&b.0));
    for (name, attribute) in named {
        let facts = if name == "Module" {
            module_info::directives(pool, attribute.content())?
        } else {
            match attribute.read_content(pool.constants) {
                Ok(Content::Code(body)) if listing.code.is_empty() => {
                    code::list(pool, &body, listing)?;
                    list(pool, body.attributes(), listing)?;
                    continue;
                }
                Ok(content) => facts(pool, &name, content)?,
                Err(error) if error.kind() == DecodeErrorKind::UnknownAttributeName => {
                    vec![format!("attribute {name} {:02x?}", attribute.content()).into()]
                }
                Err(error) => return Err(error.into()),
            }
        };
        listing.facts.extend(facts);
    }
    Ok(())
}

fn facts<'a>(pool: &Pool<'a>, name: &str, content: Content<'a>) -> Result<Vec<Line>> {
    let one = |text: String| vec![Line::from(text)];
    Ok(match content {
        Content::RuntimeVisibleAnnotations(found) => annotations::plain(pool, found.annotations(), "visible")?,
        Content::RuntimeInvisibleAnnotations(found) => annotations::plain(pool, found.annotations(), "invisible")?,
        Content::RuntimeVisibleParameterAnnotations(found) => {
            annotations::on_parameters(pool, found.parameters(), "visible")?
        }
        Content::RuntimeInvisibleParameterAnnotations(found) => {
            annotations::on_parameters(pool, found.parameters(), "invisible")?
        }
        Content::RuntimeVisibleTypeAnnotations(found) => annotations::on_types(pool, found.annotations(), "visible")?,
        Content::RuntimeInvisibleTypeAnnotations(found) => {
            annotations::on_types(pool, found.annotations(), "invisible")?
        }
        Content::AnnotationDefault(default) => one(format!("default {}", annotations::value(pool, &default.value())?)),
        Content::ConstantValue(constant) => one(format!("constant {}", pool.constant(constant.value())?)),
        Content::Signature(signature) => one(format!("signature {}", pool.java_type(signature.signature())?)),
        Content::Exceptions(thrown) => {
            classes(pool, "throws", thrown.exceptions())?.into_iter().map(Line::from).collect()
        }
        Content::NestHost(nest) => one(format!("nest host {}", pool.class(nest.host_class())?)),
        Content::ModuleMainClass(main) => one(format!("main class {}", pool.class(main.main_class())?)),
        Content::EnclosingMethod(enclosing) => one(match enclosing.method() {
            Some(method) => format!("declared in {}", pool.member(enclosing.class(), method)?),
            None => format!("declared in {}", pool.class(enclosing.class())?),
        }),
        Content::ModulePackages(found) => {
            let packages = found.packages().into_iter().map(|package| pool.constant(package?));
            let mut packages = packages.collect::<Result<Vec<_>>>()?;
            packages.sort_unstable();
            packages.into_iter().map(|package| format!("package {package}").into()).collect()
        }
        Content::MethodParameters(found) => {
            let mut lines = Vec::new();
            for parameter in found.parameters() {
                let parameter = parameter?;
                let name = parameter.name().map(|name| pool.text(name)).transpose()?.unwrap_or_default();
                // Lombok makes every parameter final, which changes no instruction.
                let flags = modifiers(parameter.access_flags() - AccessFlags::FINAL, METHOD_FLAGS);
                lines.push(format!("parameter {name}{}", flags.trim_start_matches("modifiers")).into());
            }
            lines
        }
        Content::Record(record) => {
            let mut listing = Listing { facts: one("record".to_owned()), code: Vec::new() };
            for component in record.components() {
                let component = component?;
                let (name, descriptor) = (pool.text(component.name())?, pool.descriptor(component.descriptor())?);
                listing.facts.push(format!("component {name}{descriptor}").into());
                list(pool, component.attributes(), &mut listing)?;
            }
            listing.facts.push(END_OF_RECORD.to_owned().into());
            listing.facts
        }
        Content::Deprecated(_) | Content::Synthetic(_) => one(name.to_lowercase()),
        _ => return Err(format!("a {name} attribute is out of place").into()),
    })
}

/// The classes that a class declares or permits. If it is nested itself, that goes into its declaration.
///
/// `InnerClasses` also repeats the declaration of every nested class that the constant pool mentions; those are
/// compared where they are declared.
pub fn relatives<'a>(
    pool: &Pool<'a>,
    attributes: Attributes<'a>,
    this: &str,
    declaration: &mut Listing,
) -> Result<Vec<String>> {
    let mut relatives = Vec::new();
    for attribute in attributes {
        let attribute = attribute?;
        if !READ_ELSEWHERE.contains(&pool.text(attribute.name())?.as_str()) {
            continue;
        }
        match attribute.read_content(pool.constants)? {
            Content::NestMembers(nest) => relatives.extend(classes(pool, "nest member", nest.classes())?),
            Content::PermittedSubclasses(sealed) => relatives.extend(classes(pool, "permits", sealed.classes())?),
            Content::InnerClasses(table) => {
                for entry in table.classes() {
                    let entry = entry?;
                    let inner = pool.class(entry.inner_class())?;
                    let outer = entry.outer_class().map(|outer| pool.class(outer)).transpose()?;
                    if inner == this {
                        let name = entry.inner_name().map(|name| pool.quoted(name)).transpose()?;
                        let name = name.as_deref().unwrap_or("no name");
                        let place = outer.as_deref().unwrap_or("a block");
                        let flags = modifiers(entry.inner_access_flags(), CLASS_FLAGS);
                        declaration.facts.push(format!("nested in {place} with {name}, {flags}").into());
                    } else if outer.as_deref() == Some(this) {
                        relatives.push(format!("member class {inner}"));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(relatives)
}

fn classes<'a>(pool: &Pool<'a>, label: &str, all: DecodeMany<'a, Index<Class<'a>>, u16>) -> Result<Vec<String>> {
    all.into_iter().map(|class| Ok(format!("{label} {}", pool.class(class?)?))).collect()
}
