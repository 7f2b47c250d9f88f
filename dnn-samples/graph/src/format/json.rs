//! Records to and from hipDNN's JSON, which groups a node's fields into sections.

use serde_json::{Value, json};

use super::Record;
use super::schema::{Kind, Table};
use crate::{Result, ensure, error};

pub(super) fn write(record: &Value, table: Table) -> Value {
    let mut object = json!({});
    write_fields(record, table, &mut object);
    object
}

fn write_fields(record: &Value, table: Table, object: &mut Value) {
    for field in table {
        let value = match (&record[field.name], field.kind) {
            (Value::Null, _) => field.default(),
            (Value::Array(records), Kind::Tables(table)) => {
                records.iter().map(|record| write(record, table)).collect()
            }
            (name, Kind::Union(variants)) => {
                for variant in variants.iter().filter(|variant| name == variant.name) {
                    write_fields(record, variant.fields, object);
                }
                name.clone()
            }
            (value, _) => value.clone(),
        };
        // hipDNN requires every key of a section, even when null, and no null elsewhere.
        match field.section {
            Some(section) => object[section][field.key()] = value,
            None if value.is_null() => {}
            None => object[field.key()] = value,
        }
    }
}

pub(super) fn read(object: &Value, table: Table) -> Result<Record> {
    ensure!(object.is_object(), Malformed, "expected a JSON object");
    let mut record = Record::new();
    for field in table {
        let holder = field.section.map_or(object, |section| &object[section]);
        let Some(value) = field.admit(holder[field.key()].clone())? else { continue };
        let value = match (value, field.kind) {
            (Value::Array(objects), Kind::Tables(table)) => {
                let element = |(index, object)| {
                    read(object, table)
                        .map_err(|error| error.within(format_args!("{}[{index}]", field.name)))
                };
                objects.iter().enumerate().map(element).collect::<Result<_>>()?
            }
            (name, Kind::Union(_)) if name == "NONE" => continue,
            (name, Kind::Union(variants)) => {
                let variant = variants.iter().find(|variant| name == variant.name);
                let variant = variant
                    .ok_or_else(|| error!(Unsupported, "{} {name} is not supported", field.name))?;
                check_sections(object, variant.fields)?;
                let fields = read(object, variant.fields)?;
                ensure!(
                    !variant.is_struct || !fields.is_empty(),
                    Malformed,
                    "{} {name} comes without a value",
                    field.name
                );
                record.extend(fields);
                name
            }
            (value, _) => value,
        };
        record.insert(field.name.to_owned(), value);
    }
    Ok(record)
}

/// A misspelt or newer key would otherwise change the result in silence.
fn check_sections(object: &Value, table: Table) -> Result<()> {
    for section in ["inputs", "outputs", "parameters", "attributes"] {
        for (key, value) in object[section].as_object().into_iter().flatten() {
            let known =
                table.iter().any(|field| field.section == Some(section) && field.key() == *key);
            ensure!(known || value.is_null(), Unsupported, "{section} has the unknown key {key:?}");
        }
    }
    Ok(())
}
