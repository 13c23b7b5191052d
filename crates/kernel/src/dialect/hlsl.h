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
