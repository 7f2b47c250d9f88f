//! What a host and an engine tell each other.

use serde::{Deserialize, Serialize};

use crate::format::{self, schema};
use crate::{Knob, KnobValue, Result, Settings};

/// Identifies an engine across plugins and releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct EngineId(pub i64);

impl EngineId {
    /// The ID that hipDNN gives to an engine of this name: its 64-bit FNV-1a hash.
    pub fn from_name(name: &str) -> Self {
        let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self(hash.cast_signed())
    }
}

/// An engine's knobs for one graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineDetails {
    /// The engine.
    pub engine_id: EngineId,
    /// What can be set.
    pub knobs: Vec<Knob>,
}

impl EngineDetails {
    /// hipDNN's `EngineDetails` FlatBuffer.
    pub fn to_binary(&self) -> Vec<u8> {
        format::to_binary(self, schema::ENGINE_DETAILS)
    }

    /// The reverse of [`to_binary`](Self::to_binary).
    pub fn from_binary(bytes: &[u8]) -> Result<Self> {
        format::from_binary(bytes, schema::ENGINE_DETAILS)
            .map_err(|error| error.within("engine details"))
    }
}

impl Knob {
    /// Reads hipDNN's `Knob` FlatBuffer.
    pub fn from_binary(bytes: &[u8]) -> Result<Self> {
        format::from_binary(bytes, schema::KNOB).map_err(|error| error.within("knob"))
    }
}

/// The choice of an engine and its settings.
#[derive(Clone, Debug, PartialEq)]
pub struct EngineConfig {
    /// The engine.
    pub engine_id: EngineId,
    /// The knobs that are set.
    pub settings: Settings,
}

#[derive(Serialize, Deserialize)]
struct ConfigRecord {
    engine_id: EngineId,
    knobs: Vec<SettingRecord>,
}

#[derive(Serialize, Deserialize)]
struct SettingRecord {
    knob_id: String,
    #[serde(flatten)]
    value: KnobValue,
}

impl EngineConfig {
    /// hipDNN's `EngineConfig` FlatBuffer.
    pub fn to_binary(&self) -> Vec<u8> {
        let knobs = self
            .settings
            .0
            .clone()
            .into_iter()
            .map(|(knob_id, value)| SettingRecord { knob_id, value })
            .collect();
        format::to_binary(&ConfigRecord { engine_id: self.engine_id, knobs }, schema::ENGINE_CONFIG)
    }

    /// The reverse of [`to_binary`](Self::to_binary).
    pub fn from_binary(bytes: &[u8]) -> Result<Self> {
        let ConfigRecord { engine_id, knobs } =
            format::from_binary(bytes, schema::ENGINE_CONFIG)
                .map_err(|error| error.within("engine configuration"))?;
        Ok(Self {
            engine_id,
            settings: Settings(
                knobs.into_iter().map(|setting| (setting.knob_id, setting.value)).collect(),
            ),
        })
    }
}
