// What Unity's and Unreal's own headers define, as far as a compute shader needs it.
#define __HLSL_VERSION 2021
#define COMPUTESHADER 1
#define SHADER_STAGE_COMPUTE 1
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_FLOAT(name) Texture2D name
#define TEXTURE2D_HALF(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE3D(name) Texture3D name
#define RW_TEXTURE2D(type, name) RWTexture2D<type> name
#define RW_TEXTURE2D_ARRAY(type, name) RWTexture2DArray<type> name
#define RW_TEXTURE3D(type, name) RWTexture3D<type> name
#define SAMPLER(name) SamplerState name
#define LOAD_TEXTURE2D(texture, at) texture[at]
#define LOAD_TEXTURE3D(texture, at) texture[at]
#define SAMPLE_TEXTURE2D_LOD(texture, how, at, level) texture.SampleLevel(how, at, level)
#define SAMPLE_TEXTURE3D_LOD(texture, how, at, level) texture.SampleLevel(how, at, level)
#define GLOBAL_CBUFFER_START(name, slot) cbuffer name {
#define TEXTURE2D_X(name) Texture2D name
#define TEXTURE2D_X_FLOAT(name) Texture2D name
#define TEXTURE2D_X_HALF(name) Texture2D name
#define RW_TEXTURE2D_X(type, name) RWTexture2D<type> name
#define COORD_TEXTURE2D_X(at) (at)
#define UNITY_XR_ASSIGN_VIEW_INDEX(view)
#define LOAD_TEXTURE2D_X(texture, at) texture[at]
#define LOAD_TEXTURE2D_LOD(texture, at, level) texture.Load(int3(at, level))
#define LOAD_TEXTURE2D_X_LOD(texture, at, level) texture.Load(int3(at, level))
#define LOAD_TEXTURE2D_ARRAY(texture, at, layer) texture[int3(at, layer)]
#define SAMPLE_TEXTURE2D_X_LOD(texture, how, at, level) texture.SampleLevel(how, at, level)
#define SAMPLE_TEXTURE2D_ARRAY_LOD(texture, how, at, layer, level) texture.SampleLevel(how, float3(at, layer), level)
#define RWCoherentBuffer(type) globallycoherent RWBuffer<type>
#define RWCoherentStructuredBuffer(type) globallycoherent RWStructuredBuffer<type>
#define RWCoherentByteAddressBuffer globallycoherent RWByteAddressBuffer
#define SCREEN_PASS_TEXTURE_VIEWPORT(name) \
    float2 name##_Extent, name##_ExtentInverse; \
    uint2 name##_ViewportMin, name##_ViewportMax; \
    float2 name##_ViewportSize, name##_ViewportSizeInverse; \
    float2 name##_UVViewportMin, name##_UVViewportMax, name##_UVViewportSize;
