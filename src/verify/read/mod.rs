//! Turns the bytes of a class file into listings. The only user of the class-file library's reader.

mod annotations;
mod attributes;
mod code;
mod module_info;
mod pool;
mod types;

use noak::AccessFlags;
use noak::reader::cpool::{Index, Utf8};

use self::attributes::Attributes;
use self::pool::Pool;
use super::listing::{Class, Listing, Member};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The names of the access flags from the lowest bit up. A bit means different things in different places.
type FlagNames = &'static str;
const CLASS_FLAGS: FlagNames =
    "public private protected static final super - - - interface abstract - synthetic annotation enum module";
const FIELD_FLAGS: FlagNames = "public private protected static final - volatile transient - - - - synthetic - enum -";
const METHOD_FLAGS: FlagNames = "public private protected static final synchronized bridge varargs native - abstract strictfp synthetic - - mandated";

pub fn class(bytes: &[u8]) -> Result<Class> {
    let file = noak::reader::Class::new(bytes)?;
    let pool = Pool::new(&file)?;
    let name = pool.class(file.this_class())?;

    let version = file.version();
    let mut header = vec![format!("version {}.{}", version.major, version.minor)];
    header.push(modifiers(file.access_flags(), CLASS_FLAGS));
    if let Some(parent) = file.super_class() {
        header.push(format!("extends {}", pool.class(parent)?));
    }
    for interface in file.interfaces() {
        header.push(format!("implements {}", pool.class(interface?)?));
    }
    let mut declaration = Listing { facts: header.into_iter().map(Into::into).collect(), code: Vec::new() };
    attributes::list(&pool, file.attributes(), &mut declaration)?;
    let relatives = attributes::relatives(&pool, file.attributes(), &name, &mut declaration)?;

    let mut members = Vec::new();
    for field in file.fields() {
        let field = field?;
        members.push(member(&pool, field.name(), field.descriptor(), field.access_flags(), field.attributes())?);
    }
    for method in file.methods() {
        let method = method?;
        members.push(member(&pool, method.name(), method.descriptor(), method.access_flags(), method.attributes())?);
    }
    Ok(Class { name, declaration, relatives, members })
}

fn member<'a>(
    pool: &Pool<'a>,
    name: Index<Utf8<'a>>,
    descriptor: Index<Utf8<'a>>,
    flags: AccessFlags,
    attributes: Attributes<'a>,
) -> Result<Member> {
    let mut member =
        Member { name: pool.text(name)?, descriptor: pool.descriptor(descriptor)?, flags, listing: Listing::default() };
    let names = if member.is_method() { METHOD_FLAGS } else { FIELD_FLAGS };
    member.listing.facts.push(modifiers(flags, names).into());
    attributes::list(pool, attributes, &mut member.listing)?;
    Ok(member)
}

fn modifiers(flags: AccessFlags, names: FlagNames) -> String {
    let set = names.split(' ').enumerate().filter(|(bit, _)| flags.bits() >> bit & 1 == 1);
    set.fold("modifiers".to_owned(), |text, (_, name)| text + " " + name)
}
