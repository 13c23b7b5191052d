//! One device with one kernel on it: open, dispatch, read back.

use futures::channel::oneshot;

use super::plan::{LaunchRefusal, admit_on, padded};
use crate::model::limits::{Limits, Strictness};
use crate::model::{Launch, PerAxis, xyz};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GpuError {
    /// The first two are found by the page, before wgpu is asked.
    NoWebGpu,
    InsecurePage,
    NoAdapter,
    NoSubgroups,
    DeviceRefused(String),
    DeviceLost,
    /// The device rejected a command, or ran out of memory.
    Failed(String),
    /// A measurement came back that no run could have produced.
    Garbled,
    Refused(Box<LaunchRefusal>),
}

impl GpuError {
    /// The run could not start here, as opposed to having gone wrong.
    pub fn is_unavailable(&self) -> bool {
        !matches!(self, Self::DeviceRefused(_) | Self::DeviceLost | Self::Failed(_) | Self::Garbled)
    }
}

impl From<Box<LaunchRefusal>> for GpuError {
    fn from(refusal: Box<LaunchRefusal>) -> Self {
        Self::Refused(refusal)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Adapter {
    /// Browsers may leave it empty.
    pub name: String,
    pub is_software: bool,
}

pub fn shader_for(template: &str, launch: &Launch) -> String {
    template.replace("GROUP_SIZE", &launch.size().join(", "))
}

/// What a job wants to run.
pub struct Kernel<'a> {
    pub shader: &'a str,
    pub features: wgpu::Features,
    pub input_words: u64,
    pub output_words: u64,
    /// The job's own ceiling, which an offer has to keep to.
    pub most_groups: u128,
}

pub struct Pipeline {
    pub adapter: Adapter,
    device: DeviceGuard,
    queue: wgpu::Queue,
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    input: wgpu::Buffer,
    output: wgpu::Buffer,
    /// The CPU cannot map a buffer that shaders write, so results are copied here.
    staging: wgpu::Buffer,
    groups: [u32; 4],
}

/// Frees the device's memory as soon as a job ends or is cancelled, not when JavaScript collects it.
struct DeviceGuard(wgpu::Device);

impl Drop for DeviceGuard {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

const WORD: u64 = size_of::<u32>() as u64;

impl Pipeline {
    pub async fn open(launch: &Launch, kernel: Kernel<'_>) -> Result<Self, GpuError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoAdapter)?;
        if !adapter.features().contains(kernel.features) {
            return Err(GpuError::NoSubgroups);
        }
        let offered = adapter.limits();
        admit_on(launch, &compute_limits(&offered), kernel.most_groups)?;
        let description = describe(&adapter);
        let request = wgpu::DeviceDescriptor {
            required_features: kernel.features,
            required_limits: offered,
            ..Default::default()
        };
        let (device, queue) = request_device(&adapter, &request).await?;

        let scopes = Scopes::push(&device.0);
        let module = device.0.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("threadgrid"),
            source: wgpu::ShaderSource::Wgsl(kernel.shader.into()),
        });
        let pipeline = device.0.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("threadgrid"),
            layout: None,
            module: &module,
            entry_point: Some("main"),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        });
        let buffer = |label: &str, words: u64, usage: wgpu::BufferUsages| {
            let usage = usage | wgpu::BufferUsages::COPY_DST;
            device.0.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: words * WORD,
                usage,
                mapped_at_creation: false,
            })
        };
        let input = buffer("input", kernel.input_words, wgpu::BufferUsages::UNIFORM);
        let output = buffer(
            "output",
            kernel.output_words,
            wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
        );
        let staging = buffer("staging", kernel.output_words, wgpu::BufferUsages::MAP_READ);
        let bindings = device.0.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("threadgrid"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[(0, &input), (1, &output)].map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            }),
        });
        scopes.pop().await?;

        Ok(Self {
            adapter: description,
            device,
            queue,
            pipeline,
            bindings,
            input,
            output,
            staging,
            groups: padded(launch.groups().0),
        })
    }

    /// Dispatches the launch once, on a cleared output, and maps the first `words` of that.
    pub async fn dispatch(&self, input: &[u32], words: u64) -> Result<Readback<'_>, GpuError> {
        let scopes = Scopes::push(&self.device.0);
        self.queue.write_buffer(&self.input, 0, bytemuck::cast_slice(input));
        let mut encoder =
            self.device.0.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.clear_buffer(&self.output, 0, None);
        {
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bindings, &[]);
            pass.dispatch_workgroups(self.groups[0], self.groups[1], self.groups[2]);
        }
        encoder.copy_buffer_to_buffer(&self.output, 0, &self.staging, 0, words * WORD);
        self.queue.submit([encoder.finish()]);

        let (sender, mapped) = oneshot::channel();
        self.staging.map_async(wgpu::MapMode::Read, ..words * WORD, move |result| {
            // Nobody is listening once the job has been cancelled.
            let _ = sender.send(result);
        });
        // A browser drives the device itself, and treats waiting as an error.
        #[cfg(not(target_arch = "wasm32"))]
        self.device
            .0
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|_| GpuError::DeviceLost)?;
        scopes.pop().await?;
        // A lost device raises no errors. Only the mapping fails.
        match mapped.await {
            Ok(Ok(())) => Ok(Readback(&self.staging)),
            _ => Err(GpuError::DeviceLost),
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn describe(adapter: &wgpu::Adapter) -> Adapter {
    let info = adapter.get_info();
    Adapter { name: info.name, is_software: info.device_type == wgpu::DeviceType::Cpu }
}

/// wgpu throws where a browser has no `GPUAdapter.info`, so the page fills this in.
#[cfg(target_arch = "wasm32")]
fn describe(_: &wgpu::Adapter) -> Adapter {
    Adapter::default()
}

async fn request_device(
    adapter: &wgpu::Adapter,
    request: &wgpu::DeviceDescriptor<'_>,
) -> Result<(DeviceGuard, wgpu::Queue), GpuError> {
    let requested = adapter.request_device(request);
    let guarded = async move {
        let (device, queue) = requested.await.map_err(|error| {
            // On the web, wgpu gives the debug form of the browser's error.
            let reason = error.to_string();
            GpuError::DeviceRefused(
                reason.trim_start_matches("JsValue(").trim_end_matches(')').to_owned(),
            )
        })?;
        Ok((DeviceGuard(device), queue))
    };
    // The request goes on after a job is cancelled, and its device still has to be destroyed.
    #[cfg(target_arch = "wasm32")]
    let guarded = {
        let (sender, receiver) = oneshot::channel();
        wasm_bindgen_futures::spawn_local(async move { drop(sender.send(guarded.await)) });
        async { receiver.await.unwrap_or(Err(GpuError::DeviceLost)) }
    };
    guarded.await
}

fn compute_limits(limits: &wgpu::Limits) -> Limits {
    Limits {
        strictness: Strictness::Illegal,
        source: "GPU",
        allows_long_row: None,
        size: xyz(
            limits.max_compute_workgroup_size_x,
            limits.max_compute_workgroup_size_y,
            limits.max_compute_workgroup_size_z,
        )
        .map(u64::from),
        threads: limits.max_compute_invocations_per_workgroup.into(),
        groups: PerAxis::splat(limits.max_compute_workgroups_per_dimension.into()),
    }
}

/// Innermost first, the order in which they have to be popped.
struct Scopes([wgpu::ErrorScopeGuard; 2]);

impl Scopes {
    fn push(device: &wgpu::Device) -> Self {
        let outer = device.push_error_scope(wgpu::ErrorFilter::Validation);
        Self([device.push_error_scope(wgpu::ErrorFilter::OutOfMemory), outer])
    }

    async fn pop(self) -> Result<(), GpuError> {
        let [memory, validation] = self.0.map(wgpu::ErrorScopeGuard::pop);
        match memory.await.or(validation.await) {
            Some(error) => Err(GpuError::Failed(error.to_string())),
            None => Ok(()),
        }
    }
}

pub struct Readback<'a>(&'a wgpu::Buffer);

impl Readback<'_> {
    /// On the web each call copies its words into wasm memory, so ask for a few at a time.
    pub fn words(&self, first: u64, count: u64) -> Result<Vec<u32>, GpuError> {
        let bytes = self
            .0
            .get_mapped_range(first * WORD..(first + count) * WORD)
            .map_err(|_| GpuError::DeviceLost)?;
        // Wasm memory that was copied into need not be aligned for u32.
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }
}

impl Drop for Readback<'_> {
    fn drop(&mut self) {
        self.0.unmap();
    }
}
