/** Runs in the page, and returns the kernel's `output`. */
export async function runOnGpu({ code, groups, input, inputType, outputLength, outputType, textures, samplers }) {
  const ARRAYS = { i32: Int32Array, u32: Uint32Array, f32: Float32Array };
  if (!window.device) {
    const adapter = await navigator.gpu.requestAdapter();
    window.device = await adapter.requestDevice({ requiredFeatures: ["subgroups"] });
  }
  const { device } = window;
  device.pushErrorScope("validation");

  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const inputBuffer = device.createBuffer({ size: input.length * 4, usage });
  const outputBuffer = device.createBuffer({ size: outputLength * 4, usage });
  const readBack = device.createBuffer({ size: outputLength * 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(inputBuffer, 0, ARRAYS[inputType].from(input));

  const entries = [
    { binding: 0, resource: { buffer: inputBuffer } },
    { binding: 1, resource: { buffer: outputBuffer } },
  ];
  for (const { binding, size, view, bytes } of textures) {
    const texture = device.createTexture({
      size,
      dimension: view.slice(0, 2),
      format: bytes ? "rgba8unorm" : "r32float",
      usage: bytes ? GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST : GPUTextureUsage.STORAGE_BINDING,
    });
    if (bytes) {
      const layout = { bytesPerRow: size[0] * 4, rowsPerImage: size[1] };
      device.queue.writeTexture({ texture }, Uint8Array.from(bytes), layout, size);
    }
    entries.push({ binding, resource: texture.createView({ dimension: view }) });
  }
  for (const { binding, filter, address } of samplers) {
    const addressing = { addressModeU: address, addressModeV: address, addressModeW: address };
    entries.push({ binding, resource: device.createSampler({ minFilter: filter, magFilter: filter, ...addressing }) });
  }

  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module: device.createShaderModule({ code }) } });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(...groups);
  pass.end();
  encoder.copyBufferToBuffer(outputBuffer, readBack);
  device.queue.submit([encoder.finish()]);

  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await readBack.mapAsync(GPUMapMode.READ);
  return [...new ARRAYS[outputType](readBack.getMappedRange())];
}
