//! Using the processor's vectors.

/// Runs `work` compiled for the widest vectors that the processor has. Lanes are independent and
/// nothing is fused, so the bits are the same at any width. Mark `work`, and all that it calls,
/// `#[inline(always)]`.
#[inline(always)]
pub fn widest(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the kernel is chosen at run time")]
    {
        #[target_feature(enable = "avx512f")]
        fn avx512(work: impl FnOnce()) {
            work();
        }
        #[target_feature(enable = "avx2")]
        fn avx2(work: impl FnOnce()) {
            work();
        }
        if is_x86_feature_detected!("avx512f") {
            // SAFETY: the processor has the feature that the function is compiled with.
            return unsafe { avx512(work) };
        } else if is_x86_feature_detected!("avx2") {
            // SAFETY: as above.
            return unsafe { avx2(work) };
        }
    }
    #[cfg(target_arch = "wasm32")]
    {
        #[target_feature(enable = "simd128")]
        fn simd128(work: impl FnOnce()) {
            work();
        }
        simd128(work);
    }
    #[cfg(not(target_arch = "wasm32"))]
    work();
}

/// Whether those vectors' registers hold 256 numbers with room to spare.
#[inline(always)]
pub(crate) fn has_many_registers() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512f");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
