//! `@Slf4j` and the other logger annotations add a field before the written ones.
//!
//! ```text
//! @Slf4j              class Job {
//! class Job {}            private static final Logger log = LoggerFactory.getLogger(Job.class);
//!                     }
//! ```

use super::context::{access, misuse};
use super::{Context, Handled};
use crate::config::{LogArgument, LogDeclaration, keys};
use crate::model::{Annotation, ClassId, ClassKind, Field, Flags, Type, TypeName, code};

/// In the syntax of `lombok.log.custom.declaration`.
const LOGGERS: [(&str, &str); 8] = [
    ("Slf4j", "org.slf4j.Logger org.slf4j.LoggerFactory.getLogger(TYPE)(TOPIC)"),
    ("XSlf4j", "org.slf4j.ext.XLogger org.slf4j.ext.XLoggerFactory.getXLogger(TYPE)(TOPIC)"),
    ("Log", "java.util.logging.Logger.getLogger(NAME)(TOPIC)"),
    ("Log4j", "org.apache.log4j.Logger.getLogger(TYPE)(TOPIC)"),
    ("Log4j2", "org.apache.logging.log4j.Logger org.apache.logging.log4j.LogManager.getLogger(TYPE)(TOPIC)"),
    ("CommonsLog", "org.apache.commons.logging.Log org.apache.commons.logging.LogFactory.getLog(TYPE)(TOPIC)"),
    ("JBossLog", "org.jboss.logging.Logger.getLogger(TYPE)(TOPIC)"),
    ("Flogger", "com.google.common.flogger.FluentLogger.forEnclosingClass()"),
];

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let config = context.config;
    let built_in =
        LOGGERS.iter().find(|(name, _)| *name == annotation.simple_name()).map(|&(_, declaration)| declaration);
    let Some(declaration) = built_in.or(config.text(keys::CUSTOM_LOG)).and_then(LogDeclaration::parse) else {
        return Err(misuse(annotation, "is not configured", "set `lombok.log.custom.declaration` in lombok.config"));
    };
    let is_static = config.flag(keys::LOG_FIELD_IS_STATIC).unwrap_or(true);
    let kinds = [ClassKind::Class, ClassKind::Enum, ClassKind::Record];
    context.require_kind(class, &kinds, annotation)?;
    let name = config.text(keys::LOG_FIELD_NAME).unwrap_or("log");
    if context.unit[class].fields.position(name).is_some() {
        return Ok(());
    }
    if is_static {
        context.require_static_members(class, annotation)?;
    } else if context.unit[class].kind == ClassKind::Record {
        return Err(misuse(
            annotation,
            "needs a static field in a record",
            "remove `lombok.log.fieldIsStatic = false`",
        ));
    }
    let topic = annotation.value("topic").filter(|topic| topic.as_str().is_none_or(|text| !text.trim().is_empty()));
    let Some(arguments) = declaration.arguments(topic.is_some()) else {
        let cause = if topic.is_some() { "takes no topic" } else { "needs a topic" };
        return Err(misuse(annotation, cause, "make it agree with `lombok.log.custom.declaration`"));
    };
    let Some(access) = access(annotation, "access", Flags::PRIVATE) else { return Ok(()) };
    let class_name = &context.unit[class].name;
    let arguments = code::comma_list(arguments.iter().map(|argument| match (argument, topic) {
        (LogArgument::Type, _) => format!("{class_name}.class"),
        (LogArgument::Name, _) => format!("{class_name}.class.getName()"),
        (LogArgument::Topic, Some(topic)) => code::copied(topic.span),
        _ => "null".to_owned(),
    }));
    let field = Field::new(
        access | Flags::STATIC.when(is_static) | Flags::FINAL,
        Type::named(TypeName(declaration.logger_type)),
        name,
    );
    context.add_field(
        class,
        field.initialized(format!("{}.{}({arguments})", TypeName(declaration.factory_type), declaration.method)),
    );
    Ok(())
}
