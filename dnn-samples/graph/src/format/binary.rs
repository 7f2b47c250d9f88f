//! Records to and from FlatBuffers.

use flatbuffers::{
    FlatBufferBuilder, Follow, ForwardsUOffset, InvalidFlatbuffer, UnionWIPOffset, VOffsetT,
    Vector, Verifiable, Verifier, VerifierOptions, WIPOffset, field_index_to_field_offset,
};
use serde_json::{Value, json};

use super::schema::{Field, Kind, Table, Variant};
use super::{MAX_SERIALIZED_BYTES, Record};
use crate::{Error, Result, error};

type Offset = WIPOffset<UnionWIPOffset>;

/// Each field with its place in the vtable. A union's value is in the place after its tag.
fn slots(table: Table) -> impl Iterator<Item = (&'static Field, VOffsetT)> {
    table.iter().scan(0, |next, field| {
        let slot = field_index_to_field_offset(*next);
        *next += if matches!(field.kind, Kind::Union(_)) { 2 } else { 1 };
        Some((field, slot))
    })
}

const NEXT_SLOT: VOffsetT = size_of::<VOffsetT>() as VOffsetT;

pub(super) fn write(record: &Value, table: Table) -> Vec<u8> {
    let mut builder = FlatBufferBuilder::new();
    let root = write_table(&mut builder, record, table);
    builder.finish_minimal(root);
    builder.finished_data().to_vec()
}

fn write_table(builder: &mut FlatBufferBuilder, record: &Value, table: Table) -> Offset {
    // What a table points to must be complete before the table starts.
    let children: Vec<_> = table.iter().map(|field| write_child(builder, record, field)).collect();
    let start = builder.start_table();
    for ((field, slot), child) in slots(table).zip(children) {
        let value = &record[field.name];
        let (integer, real) =
            (value.as_i64().unwrap_or_default(), value.as_f64().unwrap_or_default());
        match (field.kind, child) {
            (Kind::Union(variants), Some(child)) => {
                builder.push_slot_always(
                    slot,
                    variant_named(variants, value).map_or(0, |variant| variant.tag),
                );
                builder.push_slot_always(slot + NEXT_SLOT, child);
            }
            (_, Some(child)) => builder.push_slot_always(slot, child),
            _ if value.is_null() => {}
            (Kind::Bool, _) => builder.push_slot_always(slot, value == true),
            (Kind::Int, _) => builder.push_slot_always(slot, integer as i32),
            (Kind::Float, _) => builder.push_slot_always(slot, real as f32),
            (Kind::Double, _) => builder.push_slot_always(slot, real),
            (Kind::Enum(names), _) => {
                builder.push_slot_always(
                    slot,
                    names.iter().find(|(_, name)| value == name).map_or(0, |(code, _)| *code),
                );
            }
            _ => builder.push_slot_always(slot, integer),
        }
    }
    builder.end_table(start).as_union_value()
}

/// Writes the string, vector or union value of `field`; `None` for a field that is stored inline.
fn write_child(builder: &mut FlatBufferBuilder, record: &Value, field: &Field) -> Option<Offset> {
    let value = &record[field.name];
    let elements = value.as_array().into_iter().flatten();
    let offsets: Vec<Offset> = match field.kind {
        Kind::Text => return Some(builder.create_string(value.as_str()?).as_union_value()),
        Kind::Longs | Kind::Uids => {
            let longs: Vec<i64> = elements.filter_map(Value::as_i64).collect();
            return Some(builder.create_vector(&longs).as_union_value());
        }
        Kind::Union(variants) => {
            let variant = variant_named(variants, value)?;
            return Some(match variant.fields {
                [Field { name, kind: Kind::Float, .. }] if variant.is_struct => {
                    builder.push(record[name].as_f64()? as f32).as_union_value()
                }
                [Field { name, .. }] if variant.is_struct => {
                    builder.push(record[name].as_f64()?).as_union_value()
                }
                fields => write_table(builder, record, fields),
            });
        }
        Kind::Texts => elements
            .filter_map(Value::as_str)
            .map(|text| builder.create_string(text).as_union_value())
            .collect(),
        Kind::Tables(table) => elements.map(|record| write_table(builder, record, table)).collect(),
        _ => return None,
    };
    Some(builder.create_vector(&offsets).as_union_value())
}

fn variant_named(variants: &'static [Variant], name: &Value) -> Option<&'static Variant> {
    variants.iter().find(|variant| name == variant.name)
}

pub(super) fn read(bytes: &[u8], table: Table) -> Result<Record> {
    // Offsets may share their target, so a small buffer can describe a huge tree.
    let options = VerifierOptions {
        max_tables: 1 << 14,
        max_apparent_size: 2 * MAX_SERIALIZED_BYTES,
        ..VerifierOptions::default()
    };
    let mut reader = Reader { bytes, verifier: Verifier::new(&options, bytes) };
    let root = reader.follow(0)?;
    reader.table(root, table)
}

struct Reader<'a> {
    bytes: &'a [u8],
    verifier: Verifier<'a, 'a>,
}

impl<'a> Reader<'a> {
    fn get<T: Verifiable + Follow<'a>>(&mut self, position: usize) -> Result<T::Inner> {
        T::run_verifier(&mut self.verifier, position).map_err(damaged)?;
        // SAFETY: the verifier has just found a `T` at this position.
        Ok(unsafe { T::follow(self.bytes, position) })
    }

    /// Where the offset stored at `position` points.
    fn follow(&mut self, position: usize) -> Result<usize> {
        Ok(position + self.get::<u32>(position)? as usize)
    }

    fn table(&mut self, position: usize, table: Table) -> Result<Record> {
        let mut vtable = self.verifier.visit_table(position).map_err(damaged)?;
        let places = slots(table)
            .map(|(field, slot)| Ok((field, vtable.deref(slot)?, vtable.deref(slot + NEXT_SLOT)?)));
        let places = places.collect::<std::result::Result<Vec<_>, _>>().map_err(damaged)?;
        vtable.finish();

        let mut record = Record::new();
        for (field, place, next) in places {
            let value = match (field.kind, place) {
                (_, None) => Ok(field.default()),
                (Kind::Union(variants), Some(tag)) => self.union(variants, tag, next, &mut record),
                (kind, Some(place)) => self.value(kind, place),
            };
            if let Some(value) = field.admit(value.map_err(|error| error.within(field.name))?)? {
                record.insert(field.name.to_owned(), value);
            }
        }
        Ok(record)
    }

    /// Adds the variant's fields to `record`, and returns its name.
    fn union(
        &mut self,
        variants: &[Variant],
        tag: usize,
        value: Option<usize>,
        record: &mut Record,
    ) -> Result<Value> {
        let tag = self.get::<u8>(tag)?;
        if tag == 0 {
            return Ok(Value::Null);
        }
        let variant = variants
            .iter()
            .find(|variant| variant.tag == tag)
            .ok_or_else(|| error!(Unsupported, "number {tag} is not supported"))?;
        let position = self.follow(
            value.ok_or_else(|| error!(Malformed, "{} comes without a value", variant.name))?,
        )?;
        match variant.fields {
            [field] if variant.is_struct => {
                drop(record.insert(field.name.to_owned(), self.value(field.kind, position)?))
            }
            fields => record.extend(self.table(position, fields)?),
        }
        Ok(json!(variant.name))
    }

    fn value(&mut self, kind: Kind, position: usize) -> Result<Value> {
        Ok(match kind {
            Kind::Bool => json!(self.get::<u8>(position)? != 0),
            Kind::Int => json!(self.get::<i32>(position)?),
            Kind::Long | Kind::Uid => json!(self.get::<i64>(position)?),
            Kind::Float => real(self.get::<f32>(position)?.into())?,
            Kind::Double => real(self.get::<f64>(position)?)?,
            Kind::Text => json!(self.get::<ForwardsUOffset<&str>>(position)?),
            Kind::Longs | Kind::Uids => {
                self.get::<ForwardsUOffset<Vector<i64>>>(position)?.iter().collect()
            }
            Kind::Texts => self
                .get::<ForwardsUOffset<Vector<ForwardsUOffset<&str>>>>(position)?
                .iter()
                .collect(),
            Kind::Enum(names) => {
                let code = self.get::<i8>(position)?;
                let known = names.iter().find(|(known, _)| *known == code);
                json!(known.ok_or_else(|| error!(Unsupported, "number {code} is not supported"))?.1)
            }
            Kind::Tables(table) => {
                let vector = self.follow(position)?;
                let count = self.get::<Vector<u32>>(vector)?.len();
                let element = |index| {
                    let start = self.follow(vector + size_of::<u32>() * index)?;
                    self.table(start, table)
                };
                (1..=count).map(element).collect::<Result<_>>()?
            }
            Kind::Union(_) => unreachable!("`table` reads unions, which take two slots"),
        })
    }
}

/// A record holds no infinity, so one becomes the largest finite number, which bounds as well.
fn real(value: f64) -> Result<Value> {
    if value.is_nan() {
        return Err(error!(Malformed, "the value is not a number"));
    }
    Ok(json!(value.clamp(f64::MIN, f64::MAX)))
}

fn damaged(cause: InvalidFlatbuffer) -> Error {
    error!(Malformed, "the FlatBuffer is truncated or damaged: {}", cause.to_string().trim_end())
}
