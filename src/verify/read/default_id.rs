//! Computes the `serialVersionUID` of a class that declares none, by section 4.6 of the serialization specification.

use noak::AccessFlags;
use noak::reader::Class as ClassFile;
use noak::reader::attributes::InnerClasses;
use noak::reader::cpool::{Class, Index, Utf8};
use sha1_smol::Sha1;

use super::error::Result;

/// These are `public`, `final`, `interface` and `abstract`.
const CLASS_MASK: u16 = 0x0611;
/// These are the three levels of access, `static`, `final`, `volatile` and `transient`.
const FIELD_MASK: u16 = 0x00df;
/// These are the three levels of access, `static`, `final`, `synchronized`, `native`, `abstract` and `strictfp`.
const METHOD_MASK: u16 = 0x0d3f;

/// The texts stay in the class file's encoding, which is the one that is hashed, and which sorts as Java's strings do.
struct Signature<'a> {
    name: &'a [u8],
    descriptor: &'a [u8],
    flags: AccessFlags,
}

pub fn of<'a>(file: &'a ClassFile<'a>) -> Result<i64> {
    let text = |index: Index<Utf8<'a>>| -> Result<&[u8]> { Ok(file.pool().get(index)?.content.as_bytes()) };
    let class_name = |index: Index<Class<'a>>| -> Result<Vec<u8>> { Ok(dotted(text(file.pool().get(index)?.name)?)) };
    let signature = |name, descriptor, flags| -> Result<Signature> {
        Ok(Signature { name: text(name)?, descriptor: text(descriptor)?, flags })
    };

    let name = class_name(file.this_class())?;
    let mut flags = file.access_flags();
    // Reflection takes the modifiers of a nested class from its entry in this table.
    let nested = file.attributes().find_attribute::<InnerClasses>(file.pool())?;
    for entry in nested.iter().flat_map(InnerClasses::classes) {
        let entry = entry?;
        if class_name(entry.inner_class())? == name {
            flags = entry.inner_access_flags();
        }
    }
    let mut interfaces = file.interfaces().into_iter().map(|index| class_name(index?)).collect::<Result<Vec<_>>>()?;
    interfaces.sort_unstable();
    let (mut fields, mut methods) = (Vec::new(), Vec::new());
    for field in file.fields() {
        let field = field?;
        fields.push(signature(field.name(), field.descriptor(), field.access_flags())?);
    }
    for method in file.methods() {
        let method = method?;
        methods.push(signature(method.name(), method.descriptor(), method.access_flags())?);
    }

    let mut hash = Sha1::new();
    write_text(&mut hash, &name);
    write_flags(&mut hash, flags, CLASS_MASK);
    interfaces.iter().for_each(|interface| write_text(&mut hash, interface));
    write_fields(&mut hash, fields);
    write_methods(&mut hash, methods);
    let digest = hash.digest().bytes();
    Ok(i64::from_le_bytes(std::array::from_fn(|index| digest[index])))
}

fn write_fields(hash: &mut Sha1, mut fields: Vec<Signature>) {
    fields.sort_by_key(|field| field.name);
    for Signature { name, descriptor, flags } in fields {
        if !flags.contains(AccessFlags::PRIVATE) || !flags.intersects(AccessFlags::STATIC | AccessFlags::TRANSIENT) {
            write_text(hash, name);
            write_flags(hash, flags, FIELD_MASK);
            write_text(hash, descriptor);
        }
    }
}

/// The static initializer comes first, and then the constructors.
fn write_methods(hash: &mut Sha1, mut methods: Vec<Signature>) {
    methods.sort_by_key(|method| (!method.name.starts_with(b"<"), method.name, method.descriptor));
    for Signature { name, descriptor, flags } in methods {
        let flags = if name == b"<clinit>" { AccessFlags::STATIC } else { flags };
        if !flags.contains(AccessFlags::PRIVATE) {
            write_text(hash, name);
            write_flags(hash, flags, METHOD_MASK);
            write_text(hash, &dotted(descriptor));
        }
    }
}

fn write_text(hash: &mut Sha1, text: &[u8]) {
    // A class file has no text whose length needs more than two bytes.
    hash.update(&(text.len() as u16).to_be_bytes());
    hash.update(text);
}

fn write_flags(hash: &mut Sha1, flags: AccessFlags, mask: u16) {
    hash.update(&u32::from(flags.bits() & mask).to_be_bytes());
}

fn dotted(name: &[u8]) -> Vec<u8> {
    name.iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect()
}
