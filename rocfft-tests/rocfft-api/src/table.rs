//! The table of functions.

use std::ffi::{c_char, c_int, c_void};

use libloading::Library;

use crate::types::*;

macro_rules! table {
    (
        required { $($name:ident($($argument:ident: $type:ty),* $(,)?);)* }
        optional { $($new:ident($($new_argument:ident: $new_type:ty),* $(,)?);)* }
    ) => {
        /// The functions of one library. Those that older releases of rocFFT lack are optional.
        #[derive(Clone, Copy)]
        pub struct Api {
            $(
                #[doc = concat!("`rocfft_", stringify!($name), "`.")]
                pub $name: unsafe extern "C" fn($($argument: $type),*) -> Status,
            )*
            $(
                #[doc = concat!("`rocfft_", stringify!($new), "`.")]
                pub $new: Option<unsafe extern "C" fn($($new_argument: $new_type),*) -> Status>,
            )*
        }

        impl Api {
            /// Looks every function up in `library`, which then stays loaded for good.
            ///
            /// # Safety
            /// The library's `rocfft_*` symbols must have rocFFT's signatures.
            pub unsafe fn load(library: Library) -> Result<Self, libloading::Error> {
                // SAFETY: the caller vouches for the signatures, and the library is never closed.
                let api = unsafe {
                    Self {
                        $($name: *library.get(concat!("rocfft_", stringify!($name)).as_bytes())?,)*
                        $($new: library
                            .get(concat!("rocfft_", stringify!($new)).as_bytes())
                            .map(|symbol| *symbol)
                            .ok(),)*
                    }
                };
                std::mem::forget(library);
                Ok(api)
            }
        }
    };
}

table! {
    required {
        setup();
        cleanup();
        get_version_string(buffer: *mut c_char, capacity: usize);

        plan_create(
            plan: *mut Plan,
            placement: Placement,
            transform: TransformType,
            precision: Precision,
            rank: usize,
            lengths: *const usize,
            batch: usize,
            description: Description,
        );
        plan_destroy(plan: Plan);
        plan_get_work_buffer_size(plan: Plan, bytes: *mut usize);
        plan_get_print(plan: Plan);
        execute(plan: Plan, input: *mut *mut c_void, output: *mut *mut c_void, info: ExecutionInfo);

        plan_description_create(description: *mut Description);
        plan_description_destroy(description: Description);
        plan_description_set_scale_factor(description: Description, factor: f64);
        plan_description_set_data_layout(
            description: Description,
            input_type: ArrayType,
            output_type: ArrayType,
            input_offsets: *const usize,
            output_offsets: *const usize,
            input_stride_count: usize,
            input_strides: *const usize,
            input_distance: usize,
            output_stride_count: usize,
            output_strides: *const usize,
            output_distance: usize,
        );

        execution_info_create(info: *mut ExecutionInfo);
        execution_info_destroy(info: ExecutionInfo);
        execution_info_set_work_buffer(info: ExecutionInfo, buffer: *mut c_void, bytes: usize);
        execution_info_set_stream(info: ExecutionInfo, stream: *mut c_void);

        cache_serialize(buffer: *mut *mut c_void, bytes: *mut usize);
        cache_deserialize(buffer: *const c_void, bytes: usize);
        cache_buffer_free(buffer: *mut c_void);
    }
    optional {
        field_create(field: *mut Field);
        field_destroy(field: Field);
        field_add_brick(field: Field, brick: Brick);
        brick_create(
            brick: *mut Brick,
            lower: *const usize,
            upper: *const usize,
            strides: *const usize,
            rank_with_batch: usize,
            device: c_int,
        );
        brick_destroy(brick: Brick);
        plan_description_add_infield(description: Description, field: Field);
        plan_description_add_outfield(description: Description, field: Field);
        plan_description_set_comm(description: Description, kind: CommType, handle: *mut c_void);

        plan_description_set_load_callback(
            description: Description,
            symbol: *const c_char,
            code: *const c_void,
            code_bytes: usize,
            shared_bytes: usize,
        );
        plan_description_set_store_callback(
            description: Description,
            symbol: *const c_char,
            code: *const c_void,
            code_bytes: usize,
            shared_bytes: usize,
        );
        execution_info_set_load_callback_data(
            info: ExecutionInfo,
            data: *mut *mut c_void,
            count: usize,
        );
        execution_info_set_store_callback_data(
            info: ExecutionInfo,
            data: *mut *mut c_void,
            count: usize,
        );

        execution_info_set_load_callback(
            info: ExecutionInfo,
            functions: *mut *mut c_void,
            data: *mut *mut c_void,
            shared_bytes: usize,
        );
        execution_info_set_store_callback(
            info: ExecutionInfo,
            functions: *mut *mut c_void,
            data: *mut *mut c_void,
            shared_bytes: usize,
        );
    }
}
