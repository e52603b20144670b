//! An NVIDIA GPU with our kernels loaded. CUDA's libraries are found at run time.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::Pod;
use cudarc::cublas::sys::{cublasComputeType_t, cublasGemmAlgo_t, cublasOperation_t, cudaDataType};
use cudarc::cublas::{self, CudaBlas};
use cudarc::driver::sys::{CUfunction_attribute, CUlimit};
use cudarc::driver::{
    self, CudaContext, CudaModule, CudaStream, DevicePtr, LaunchConfig, PushKernelArg,
};
use cudarc::nvrtc::{self, CompileOptions};

use super::memory::{Argument, Grid, Matrices, Memory, Precision};

/// The search recurses, so the driver cannot work out how much stack it needs.
const STACK_BYTES: usize = 16 << 10;

pub struct Device {
    stream: Arc<CudaStream>,
    module: Arc<CudaModule>,
    blas: CudaBlas,
}

impl Device {
    pub fn open(source: &str) -> Result<Device> {
        // SAFETY: these only try to load the libraries.
        let is_present = unsafe {
            driver::sys::is_culib_present()
                && nvrtc::sys::is_culib_present()
                && cublas::sys::is_culib_present()
        };
        ensure!(
            is_present,
            "this needs NVIDIA's driver, and CUDA's NVRTC and cuBLAS on the library path"
        );
        let context = CudaContext::new(0).context("cannot open a GPU")?;
        let (major, minor) = context.compute_capability()?;
        ensure!(
            major >= 8,
            "this needs a GPU of compute capability 8.0 or later, and not {major}.{minor}"
        );
        context.set_limit(CUlimit::CU_LIMIT_STACK_SIZE, STACK_BYTES)?;
        let options =
            vec![format!("--gpu-architecture=compute_{major}{minor}"), "--use_fast_math".into()];
        let code =
            nvrtc::compile_ptx_with_opts(source, CompileOptions { options, ..Default::default() })
                .map_err(|error| anyhow!("the kernels do not compile: {error}"))?;
        let stream = context.default_stream();
        Ok(Device {
            module: context.load_module(code)?,
            blas: CudaBlas::new(stream.clone())?,
            stream,
        })
    }

    /// A variable that the kernels declare.
    pub fn global(&self, name: &str) -> Result<Memory> {
        let view = self.module.get_global(name, &self.stream)?;
        Ok(Memory { address: view.device_ptr(&self.stream).0, bytes: view.len() })
    }

    /// Zeroed memory, which lasts until the program ends.
    pub fn allocate(&self, bytes: usize) -> Result<Memory> {
        let slice = self
            .stream
            .alloc_zeros::<u8>(bytes)
            .with_context(|| format!("the GPU has no room for {} MB more", bytes >> 20))?;
        Ok(Memory { address: slice.leak(), bytes })
    }

    pub fn matrices(&self, shape: [usize; 3]) -> Result<Matrices> {
        Ok(self.allocate(shape.iter().product::<usize>() * size_of::<f32>())?.matrices(0, shape))
    }

    pub fn upload<T: Pod>(&self, items: &[T]) -> Result<Memory> {
        let memory = self.allocate(size_of_val(items))?;
        self.write(memory, items)?;
        Ok(memory)
    }

    pub fn clear(&self, memory: Memory) -> Result<()> {
        // SAFETY: a `Memory` is allocated on the GPU, and never freed.
        Ok(unsafe {
            driver::result::memset_d8_async(
                memory.address,
                0,
                memory.bytes,
                self.stream.cu_stream(),
            )
        }?)
    }

    pub fn write<T: Pod>(&self, memory: Memory, items: &[T]) -> Result<()> {
        ensure!(size_of_val(items) == memory.bytes, "the kernels and the host disagree on a size");
        // SAFETY: as above, and the sizes agree.
        Ok(unsafe { driver::result::memcpy_htod_sync(memory.address, items) }?)
    }

    /// It waits for the work before it, and so reports that work's failure.
    pub fn read<T: Pod>(&self, memory: Memory) -> Result<Vec<T>> {
        let mut items = bytemuck::zeroed_vec(memory.bytes / size_of::<T>());
        // SAFETY: as above, and `items` is no larger.
        unsafe { driver::result::memcpy_dtoh_sync(&mut items, memory.address) }?;
        Ok(items)
    }

    pub fn launch(&self, kernel: &str, grid: Grid, arguments: &[&dyn Argument]) -> Result<()> {
        let function = self.module.load_function(kernel)?;
        let Grid { blocks, threads, shared_bytes } = grid;
        if shared_bytes > 0 {
            let limit = CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
            function.set_attribute(limit, shared_bytes as i32)?;
        }
        let words = Vec::from_iter(arguments.iter().map(|argument| argument.word()));
        let mut launch = self.stream.launch_builder(&function);
        for word in &words {
            launch.arg(word);
        }
        let config = LaunchConfig {
            grid_dim: (blocks as u32, 1, 1),
            block_dim: (threads as u32, 1, 1),
            shared_mem_bytes: shared_bytes as u32,
        };
        // SAFETY: no kernel has a parameter larger than a word, and none can reach the host's memory.
        unsafe { launch.launch(config) }
            .with_context(|| format!("cannot run the kernel {kernel}"))?;
        Ok(())
    }

    /// Sets `sums` to `kept` times itself, plus the product of `left` and `right`.
    pub fn multiply(
        &self,
        [left, right]: [Matrices; 2],
        sums: Matrices,
        kept: f32,
        precision: Precision,
    ) -> Result<()> {
        use cublasOperation_t::{CUBLAS_OP_N, CUBLAS_OP_T};
        const FLOAT: cudaDataType = cudaDataType::CUDA_R_32F;
        let operation = |it: Matrices| if it.is_transposed { CUBLAS_OP_T } else { CUBLAS_OP_N };
        let compute = match precision {
            Precision::Full => cublasComputeType_t::CUBLAS_COMPUTE_32F,
            Precision::Quick => cublasComputeType_t::CUBLAS_COMPUTE_32F_FAST_TF32,
        };
        let ([rows, inner], [also_inner, columns]) = (left.shape(), right.shape());
        assert!(inner == also_inner && sums.shape() == [rows, columns], "the shapes agree");
        // SAFETY: the matrices are on the GPU, and the two factors outlive the call.
        // cuBLAS stores columns together, so it is asked for the transposed product.
        Ok(unsafe {
            cublas::result::gemm_strided_batched_ex(
                *self.blas.handle(),
                operation(right),
                operation(left),
                columns as i32,
                rows as i32,
                inner as i32,
                std::ptr::from_ref(&1.0f32).cast(),
                right.address as *const c_void,
                FLOAT,
                right.columns as i32,
                right.stride(),
                left.address as *const c_void,
                FLOAT,
                left.columns as i32,
                left.stride(),
                std::ptr::from_ref(&kept).cast(),
                sums.address as *mut c_void,
                FLOAT,
                sums.columns as i32,
                sums.stride(),
                sums.count as i32,
                compute,
                cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT,
            )
        }?)
    }
}
