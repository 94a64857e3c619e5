//! Turns the bytes of a class file into listings. The only user of the class-file library's reader.

mod annotations;
mod attributes;
mod code;
mod default_id;
mod error;
mod flags;
mod module_info;
mod pool;
mod types;

use noak::AccessFlags;
use noak::reader::attributes::SourceFile;
use noak::reader::cpool::{Index, Utf8};

use self::attributes::Attributes;
use self::error::Result;
use self::flags::{CLASS_FLAGS, FIELD_FLAGS, METHOD_FLAGS, modifiers};
use self::pool::Pool;
use super::listing::{Class, Compiled, Listing, Member};

pub fn class(bytes: &[u8]) -> Result<Class> {
    let file = noak::reader::Class::new(bytes)?;
    let pool = Pool::new(&file)?;
    let name = pool.class(file.this_class())?;

    let version = file.version();
    let mut header = vec![format!("version {}.{}", version.major, version.minor)];
    header.push(modifiers(file.access_flags(), CLASS_FLAGS));
    let superclass = file.super_class().map(|parent| pool.class(parent)).transpose()?;
    let interfaces = file.interfaces().into_iter().map(|interface| pool.class(interface?));
    let interfaces = interfaces.collect::<Result<Vec<_>>>()?;
    header.extend(superclass.iter().map(|superclass| format!("extends {superclass}")));
    header.extend(interfaces.iter().map(|interface| format!("implements {interface}")));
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
    let source_file = file.attributes().find_attribute::<SourceFile>(file.pool())?;
    let compiled = Compiled {
        name: name.clone(),
        source_file: source_file.map(|name| pool.text(name.source_file())).transpose()?,
        flags: file.access_flags(),
        supertypes: superclass.into_iter().chain(interfaces).collect(),
        default_id: default_id::of(&file)?,
        access_bridges: members.iter().filter(|member| member.is_access_bridge()).map(Member::signature).collect(),
    };
    Ok(Class { name, compiled, declaration, relatives, members })
}

fn member<'a>(
    pool: &Pool<'a>,
    name: Index<Utf8<'a>>,
    descriptor: Index<Utf8<'a>>,
    flags: AccessFlags,
    attributes: Attributes<'a>,
) -> Result<Member> {
    let (name, descriptor) = (pool.text(name)?, pool.descriptor(descriptor)?);
    let compiled_signature = format!("{name}{descriptor}");
    let mut member = Member { name, descriptor, compiled_signature, flags, listing: Listing::default() };
    let names = if member.is_method() { METHOD_FLAGS } else { FIELD_FLAGS };
    member.listing.facts.push(modifiers(flags, names).into());
    attributes::list(pool, attributes, &mut member.listing)?;
    if member.is_method() {
        // An older Lombok leaves these on methods, where nothing reads them.
        member.listing.facts.retain(|fact| !annotations::is_on_field_type(fact));
    }
    Ok(member)
}
