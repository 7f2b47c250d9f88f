use dnn_graph::ErrorKind::{Malformed, Unsupported};
use dnn_graph::*;

use crate::assert_refused;

/// Written by release 0.2.0. They must open for ever: add files, never renew these.
const STORED_JSON: &str = include_str!("../fixtures/every_operation.json");
const STORED_BINARY: &[u8] = include_bytes!("../fixtures/every_operation.bin");

fn every_operation() -> Result<Graph> {
    let mut graph = Graph::builder("every operation", DataType::Half);
    let (image, filters) = ([2, 4, 6, 5], [4, 2, 3, 2]);
    let [x, w] = [image, filters].map(|dims| graph.input("operand", &dims, Layout::ChannelsLast));
    let [mean, spread, scale, bias] =
        ["mean", "spread", "scale", "bias"].map(|name| graph.channel_input(name, x).unwrap());
    let (given, affine) = (Statistics { mean, spread }, Affine { scale, bias });
    let (epsilon, momentum, sharpness) = (
        graph.constant("epsilon", 1e-5),
        graph.scalar_input("momentum"),
        graph.constant("sharpness", 0.1),
    );
    let geometry = Convolution {
        post_padding: [0, 2],
        stride: [2, 1],
        dilation: [1, 2],
        ..Convolution::padded([1, 0])
    };

    let y = graph.conv_fprop(x, w, geometry)?;
    let y = graph.batchnorm_inference(y, given, affine)?;
    let y = graph.batchnorm_from_variance(y, given, affine, epsilon)?;
    let (y, saved, _) = graph.batchnorm_training(y, affine, epsilon, Some((given, momentum)))?;
    let y = graph.relu(y, Relu { slope: Some(0.1), ..Relu::clamp(0.0, 6.0) })?;
    let y = graph.attention([y; 3], sharpness, Mask::CausalBottomRight)?;
    let dy = graph.batchnorm_backward(y, y, saved, scale)?.dx;
    let dx = graph.conv_dgrad(dy, w, &image, geometry)?;
    let dw = graph.conv_wgrad(
        dy,
        dx,
        &filters,
        Convolution { mode: ConvolutionMode::Convolution, ..geometry },
    )?;
    graph.output("dw", dw);
    Ok(graph.finish()?.preferring(Some(EngineId(-7))))
}

#[test]
fn both_forms_keep_everything() -> Result<()> {
    let graph = every_operation()?;
    assert_eq!(Graph::from_json(&graph.to_json())?, graph);
    assert_eq!(Graph::from_binary(&graph.to_binary())?, graph);
    Ok(())
}

#[test]
fn stored_graphs_still_open() -> Result<()> {
    assert_eq!(Graph::from_binary(STORED_BINARY)?, every_operation()?);
    for text in [
        STORED_JSON.to_owned(),
        format!("\u{feff}{}", STORED_JSON.replace('\n', "\r\n").replace("  ", "\t")),
    ] {
        assert_eq!(Graph::from_json(&text)?, every_operation()?);
    }
    Ok(())
}

#[test]
fn features_that_we_lack_are_refused_rather_than_dropped() {
    let changed = |from: &str, to: &str| {
        assert!(STORED_JSON.contains(from), "{from}");
        Graph::from_json(&STORED_JSON.replace(from, to))
    };
    assert_refused(
        changed(r#""dropout_probability": null"#, r#""dropout_probability": 0.5"#),
        Unsupported,
        "dropout_probability",
    );
    assert_refused(
        changed(r#""attn_mask_tensor_uid": null"#, r#""attn_mask_tensor_uid": 0"#),
        Unsupported,
        "attn_mask",
    );
    assert_refused(
        changed(r#""peer_stats_tensor_uid": []"#, r#""peer_stats_tensor_uid": [1]"#),
        Unsupported,
        "peer_stats",
    );
    assert_refused(changed("relu_upper_clip", "relu_uper_clip"), Unsupported, "relu_uper_clip");
    assert_refused(changed("SdpaAttributes", "MatmulAttributes"), Unsupported, "MatmulAttributes");
    assert_refused(
        changed(r#""left_bound": null"#, r#""left_bound": 3"#),
        Malformed,
        "sliding-window",
    );
    assert_refused(changed("relu_fwd", "gelu_fwd"), Malformed, "gelu_fwd");
}

#[test]
fn truncated_and_oversized_input_is_refused() -> Result<()> {
    // The last bytes are only padding.
    for length in 0..STORED_BINARY.len() - 8 {
        assert_refused(Graph::from_binary(&STORED_BINARY[..length]), Malformed, "truncated");
    }
    assert_refused(Graph::from_json(&STORED_JSON[..100]), Malformed, "EOF");
    assert_refused(Graph::from_json(&"[".repeat(100_000)), Malformed, "recursion");
    assert_refused(Graph::from_binary(&vec![0; MAX_SERIALIZED_BYTES + 1]), Malformed, "limit");
    Ok(())
}

#[test]
fn a_small_buffer_cannot_describe_a_huge_graph() {
    let mut builder = flatbuffers::FlatBufferBuilder::new();
    let strides = builder.create_vector(&[1i64; 50_000]);
    let table =
        |builder: &mut flatbuffers::FlatBufferBuilder, index, field: flatbuffers::WIPOffset<_>| {
            let start = builder.start_table();
            builder.push_slot_always(flatbuffers::field_index_to_field_offset(index), field);
            builder.end_table(start)
        };
    let tensor = table(&mut builder, 3, strides.as_union_value());
    let tensors = builder.create_vector(&[tensor; 50_000]);
    let root = table(&mut builder, 4, tensors.as_union_value());
    builder.finish_minimal(root);
    assert_refused(Graph::from_binary(builder.finished_data()), Malformed, "size too large");
}

#[test]
fn damage_gives_an_error_or_a_valid_graph() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut survivors = 0;
    for round in 0..6000 {
        let (mut bytes, symbols): (_, &[u8]) = match round % 3 {
            0 => (STORED_JSON.as_bytes().to_vec(), b"0129-e.,[\" "),
            _ => (STORED_BINARY.to_vec(), &[0, 1, 2, 3, 4, 8, 12, 0x7f, 0x80, 0xf0, 0xff]),
        };
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = symbols[random.usize(..symbols.len())];
        }
        let parsed = if round % 3 == 0 {
            Graph::from_json(&String::from_utf8_lossy(&bytes))
        } else {
            Graph::from_binary(&bytes)
        };
        if let Ok(graph) = parsed {
            assert_eq!(Graph::from_binary(&graph.to_binary())?, graph);
            survivors += 1;
        }
    }
    assert!((100..5000).contains(&survivors), "{survivors}");
    Ok(())
}

#[test]
fn knobs_and_settings_keep_everything() -> Result<()> {
    let engine_id = EngineId::from_name("a");
    assert_eq!(engine_id.0.cast_unsigned(), 0xaf63_dc4c_8601_ec8c, "FNV-1a's published value");
    let words =
        Constraint::Text { max_length: 0, valid_values: vec!["fast".into(), "small".into()] };
    let text = Knob {
        name: "mode".into(),
        description: String::new(),
        default: "fast".into(),
        constraint: Some(words),
    };
    let free = Knob { name: "free".into(), constraint: None, ..text.clone() };
    let knobs = vec![
        Knob::choice("block", "threads", 64, &[64, 256]),
        Knob::float("slope", "", 0.5, 0.0..=1.0),
        text,
        free,
    ];

    let config =
        EngineConfig { engine_id, settings: Settings::new().with("block", 256).resolve(&knobs)? };
    assert_eq!(EngineConfig::from_binary(&config.to_binary())?, config);
    let details = EngineDetails { engine_id, knobs };
    assert_eq!(EngineDetails::from_binary(&details.to_binary())?, details);
    Ok(())
}
