use threadgrid_kernel::files::{self, SourceFile};
use threadgrid_kernel::host::{self, Found, KernelChoice, Refusal, Rounding, Spot, Trouble};
use threadgrid_kernel::limits::Limit;
use threadgrid_model::launch::Unit;

fn find(text: &str, answers: &[(&str, &[u64])]) -> Result<Found, Refusal> {
    host::find(
        text,
        &answers.iter().map(|(name, value)| (name.to_string(), value.to_vec())).collect(),
    )
}

fn together(named: &[(&str, &str)]) -> String {
    files::join(&named.iter().map(|(name, text)| SourceFile::new(name, text)).collect::<Vec<_>>())
}

/// `Blur 8,8,1`, `→ 4,2,1`, `? WIDTH` or `! line 3`, joined with `; `.
fn summary(text: &str, answers: &[(&str, &[u64])]) -> String {
    let describe = |spot: &Spot, entry: Option<String>, groups: Option<String>| {
        let missing = spot.needs.iter().filter(|need| need.value.is_none());
        let missing: Vec<_> = missing.map(|need| need.name.as_str()).collect();
        let parts = [
            entry,
            spot.size.map(|size| size.join(",")),
            groups.map(|groups| format!("→ {groups}")),
            (!missing.is_empty()).then(|| format!("? {}", missing.join(" "))),
            spot.trouble.as_ref().map(|_| format!("! line {}", spot.line)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let Found { kernels, launches } = find(text, answers).unwrap();
    let kernels = kernels.iter().map(|kernel| describe(&kernel.spot, kernel.entry.clone(), None));
    let launches = launches.iter().map(|launch| {
        let groups = launch.grid.map(|grid| match (grid.unit, launch.spot.size) {
            (Unit::Groups, _) => grid.counts.join(","),
            (Unit::Threads, Some(size)) => grid.counts.zip(size, u64::div_ceil).join(","),
            (Unit::Threads, None) => format!("{} threads", grid.counts.join(",")),
        });
        describe(&launch.spot, None, groups)
    });
    kernels.chain(launches).collect::<Vec<_>>().join("; ")
}

fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .filter(|(text, expected)| summary(text, &[]) != *expected)
        .map(|(text, expected)| format!("{text}\n  gave {}\n  not  {expected}", summary(text, &[])))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn group_sizes() {
    check(&[
        ("[ NUMTHREADS ( 8 , 4 , 2 ) ] [RootSignature(RS)] void Blur() {}", "Blur 8,4,2"),
        (
            "static const uint2 T = {6, 3};\n[numthreads(T.x, T[1], 1u)] void Blur() {}",
            "Blur 6,3,1",
        ),
        (
            "#version 450\nlayout(std430, binding = 1) buffer B {};\nconst uint N = 010;\nlayout(local_size_y = N, local_size_x = 2) in;",
            "2,8,1",
        ),
        (
            "#[compute]\n#version 450\nlayout(local_size_x = 8, local_size_y = 8, local_size_z = 1) in;",
            "8,8,1",
        ),
        (
            "layout(local_size_x_id = 0, local_size_y_id = 1) in;",
            "? local_size_x_id local_size_y_id",
        ),
        (
            "/* /* @workgroup_size(1) */ */ @compute @workgroup_size(S.x, S.y) fn step() {}\nconst S: vec2<u32> = vec2<u32>(4u, 0x8u);",
            "step 4,8,1",
        ),
        (
            "const n = 100;\nconst code = `@compute @workgroup_size(${n / 4}) fn step() {}`;",
            "step 25,1,1",
        ),
        (
            "kernel void __attribute__((reqd_work_group_size(4, 4, 4))) sum(global int* a) {}",
            "sum 4,4,4",
        ),
        ("/* a /* b */ [numthreads(2,2,2)] void A() {}", "A 2,2,2"),
        ("printf(\"[numthreads(1,1,1)]\"); // [numthreads(2,2,2)]", ""),
    ]);
}

#[test]
fn macros_and_branches() {
    check(&[
        (
            "#define A 2 + 1\n#define SQ(x) ((x) * (x))\n[numthreads(A * 3, SQ(A), SQ(SQ(2)) / 8)] void K() {}",
            "K 5,9,2",
        ),
        ("#define DIMS 8, \\\n  4, 1\n[numthreads(DIMS)] void K() {}", "K 8,4,1"),
        (
            "#define N 4\n[numthreads(N,1,1)] void A() {}\n#undef N\n#define N 8\n[numthreads(N,1,1)] void B() {}",
            "A 4,1,1; B 8,1,1",
        ),
        (
            "#define MODE 2\n#if MODE == 1\n#define N 1\n#elif MODE == 2 && defined(MODE)\n#define N 2\n#else\n#define N 3\n#endif\n[numthreads(N,1,1)] void K() {}",
            "K 2,1,1",
        ),
        (
            "#ifdef MOBILE\n#define N 4\n#else\n#define N 8\n#endif\n[numthreads(N,1,1)] void K() {}",
            "K ? N",
        ),
        (
            "#ifdef MOBILE\n#define N 4\n#else\n#define N 4\n#endif\n[numthreads(N,1,1)] void K() {}",
            "K 4,1,1",
        ),
        (
            "#define N 8\n#if LOW\n#undef N\n#define N 4\n#endif\n[numthreads(N,1,1)] void K() {}",
            "K ? N",
        ),
        ("#if FAST\n#define N 4\n[numthreads(N,1,1)] void K() {}\n#endif", "K 4,1,1"),
        (
            "#ifndef BLUR_H\n#define BLUR_H\n#define N 16\n#endif\n[numthreads(N,1,1)] void K() {}",
            "K 16,1,1",
        ),
        (
            "#pragma kernel A MAIN=A N=2\n#pragma kernel B MAIN=B N=3 WIDE\n#if WIDE\n#define M 5\n#else\n#define M 1\n#endif\n[numthreads(N,M,1)] void MAIN() {}",
            "A 2,1,1; B 3,5,1",
        ),
        ("#define N N\n#define P Q\n#define Q P\n[numthreads(N,P,1)] void K() {}", "K ? N P"),
        (
            "class FS { static constexpr uint32 Tile = 32; };\nvoid F() { Env.SetDefine(TEXT(\"TILE\"), FS::Tile / 2); }\n#ifndef TILE\n#define TILE 8\n#endif\n[numthreads(TILE,1,1)] void K() {}",
            "K 16,1,1",
        ),
        (
            "Env.SetDefine(TEXT(\"N\"), 8); Env.SetDefine(TEXT(\"N\"), 16);\n[numthreads(N,1,1)] void K() {}",
            "K ? N",
        ),
    ]);
}

#[test]
fn launches() {
    check(&[
        ("context->Dispatch(1920 / 16, 1080 / 16, 1);", "→ 120,67,1"),
        ("cmd.DispatchCompute(cs, k, (100 + 7) >> 3, 2, 1);", "→ 13,2,1"),
        ("cs.Dispatch(k, threadGroupsZ: 3, threadGroupsX: 1, threadGroupsY: 2);", "→ 1,2,3"),
        (
            "float w = 100; cs.Dispatch(k, (int)Math.Ceiling(w / 8), Mathf.CeilToInt((float)100 / 8), Mathf.CeilToInt((float)(100 / 8)));",
            "→ 13,13,12",
        ),
        (
            "const FIntVector G = FComputeShaderUtils::GetGroupCount(FIntVector(100, 50, 9), FIntVector(8, 8, 4));\nFComputeShaderUtils::AddPass(B, RDG_EVENT_NAME(\"x %d\", 1), S, P, G);",
            "→ 13,7,3",
        ),
        (
            "DispatchComputeShader(RHICmdList, Shader.GetShader(), FMath::DivideAndRoundUp(100, 8), 1, 1);",
            "→ 13,1,1",
        ),
        ("vkCmdDispatch(cb[i], static_cast<uint32_t>(std::ceil(100 / 8.0f)), 1, 1);", "→ 13,1,1"),
        (
            "var n := 100 # don't dispatch(1, 1, 1)\nrd.compute_list_dispatch(list, ceili(n / 8.0), n / 8, 1)",
            "→ 13,12,1",
        ),
        ("pass.dispatchWorkgroups(Math.ceil(100 / 8), 100 / 8);", "→ 13,12,1"),
        (
            "let n: u32 = 100;\npass.dispatch_workgroups(n.div_ceil(8), (n as f32 / 8.0).ceil() as u32, n / 8);",
            "→ 13,13,12",
        ),
        (
            "dim3 block(16, 8), grid((100 + block.x - 1) / block.x, 2);\nk<<<grid, block, 0, stream>>>(a);",
            "16,8,1 → 7,2,1",
        ),
        (
            "int iDivUp(int a, int b) { return (a % b != 0) ? (a / b + 1) : (a / b); }\nk<<<iDivUp(100, 32), 32>>>(a);",
            "32,1,1 → 4,1,1",
        ),
        (
            "int divUp(int a, int b) { return a / b; }\nk<<<divUp(100, 32), 32>>>(a);",
            "32,1,1 → 3,1,1",
        ),
        (
            "MTLSize g = MTLSizeMake(100, 1, 1);\n[enc dispatchThreads:g threadsPerThreadgroup:MTLSizeMake(32, 1, 1)];",
            "32,1,1 → 4,1,1",
        ),
        ("enc->dispatchThreadgroups(MTL::Size(3, 2, 1), MTL::Size(8, 8, 1));", "8,8,1 → 3,2,1"),
        (
            "size_t g = 1024, l = 64;\nclEnqueueNDRangeKernel(q, k, 1, NULL, &g, &l, 0, NULL, NULL);",
            "64,1,1 → 16,1,1",
        ),
        (
            "size_t g[3] = {8, 8, 8}, l[3] = {2, 2, 2};\nclEnqueueNDRangeKernel(q, k, 2, 0, g, l, 0, 0, 0);",
            "2,2,1 → 4,4,1",
        ),
        ("void Dispatch(UINT x, UINT y, UINT z);\nstore.dispatch(action);", ""),
    ]);
}

#[test]
fn it_asks_or_reports_where_it_could_only_guess() {
    check(&[
        ("int w = 64; w *= 2; ctx->Dispatch(w, 1, 1);", "? w"),
        ("int w = 64; if (big) w = 128; ctx->Dispatch(w, 1, 1);", "? w"),
        ("int w = 64; w = w + 1; ctx->Dispatch(w, 1, 1);", "? w"),
        ("int w = 64; GetSize(&w); ctx->Dispatch(w, 1, 1);", "? w"),
        (
            "uint x = 1; cs.GetKernelThreadGroupSizes(k, out x, out _, out _); cs.Dispatch(k, 64 / x, 1, 1);",
            "? x",
        ),
        ("int w = 64;\nvoid run(int w) { ctx->Dispatch(w, 1, 1); }", "? w"),
        ("int w = 64;\nvoid run(const int& w) { ctx->Dispatch(w, 1, 1); }", "? w"),
        ("const w = 64;\nfunction run(w) { pass.dispatchWorkgroups(w); }", "? w"),
        ("void a() { int w = 64; }\nvoid b() { ctx->Dispatch(w, 1, 1); }", "? w"),
        (
            "void a() { int w = 1; ctx->Dispatch(w, 1, 1); }\nvoid b() { int w = 2; ctx->Dispatch(w, 1, 1); }",
            "→ 1,1,1; → 2,1,1",
        ),
        ("void f() { for (int i = 1; i < 9; i++) ctx->Dispatch(i, 1, 1); }", "? i"),
        ("dim3 g(4, 4); g.y = 9; k<<<g, 32>>>();", "? g"),
        (
            "int width = 8; cs.Dispatch(k, rt.width / 8, tex->GetHeight() / 8, 1);",
            "? rt.width tex.GetHeight()",
        ),
        ("int n = compute(3); ctx->Dispatch(n, 1, 1);", "? n"),
        ("\nctx->Dispatch(Groups(3), 1, 1);", "! line 2"),
        (
            "ctx->Dispatch(4 / 0, 1, 1);\nctx->Dispatch(-1, 1, 1);\nctx->Dispatch(1, 1",
            "! line 1; ! line 2; ! line 3",
        ),
        ("[numthreads(2.5, 1, 1)] void K() {}", "K ! line 1"),
        ("vkCmdDispatchIndirect(cb, buffer, 0);", "! line 1"),
    ]);
}

#[test]
fn an_assignment_counts_only_where_it_must_have_run() {
    check(&[
        ("int n; n = 5; Dispatch(n, 1, 1);", "→ 5,1,1"),
        ("n = 5\npass.dispatchWorkgroups(n)", "→ 5,1,1"),
        ("if (n > 65535) n = 65535; Dispatch(n, 1, 1);", "? n"),
        ("if (tooMany(n))\n  n = 65535;\nDispatch(n, 1, 1);", "? n"),
        ("int n; void Reset() { n = 9; } void Go() { Dispatch(n, 1, 1); }", "? n"),
        ("Dispatch(n, 1, 1); n = 2; Dispatch(n, 1, 1);", "? n; → 2,1,1"),
        ("var d = new Desc { n = 512 }; Dispatch(n, 1, 1);", "? n"),
        ("struct P { int n = 4; P(int m) : n(m) {} void Go() { Dispatch(n, 1, 1); } };", "? n"),
        ("int n = 4; std::cin >> n; Dispatch(n, 1, 1);", "? n"),
        ("int n = 0; GetSize(n); Dispatch(n, 1, 1);", "? n"),
        ("struct P { int n = 4; void Go() { Edit(&this->n); Dispatch(n, 1, 1); } };", "? n"),
        ("n = 640 // 64\nglDispatchCompute(n, 1, 1)", "? n"),
        ("dim3 b = (32, 16); k<<<4, b>>>();", "? b"),
        ("ComputeHelper.Dispatch(shader, 1920, 1080, 1);", "! line 1"),
    ]);
}

#[test]
fn a_name_of_unknown_value_hides_an_outer_one() {
    for (before, after) in [
        ("function f(device: GPUDevice, n: number): void {", "}"),
        ("function f({ device, n }) {", "}"),
        ("const f = (a, n) =>", ""),
        ("function f() { const { n, m } = size;", "}"),
        ("for (const n of sizes) {", "}"),
        ("foreach (int n in sizes)", ""),
        ("for (auto& n : sizes)", ""),
        ("void f() { auto [m, n] = size();", "}"),
        ("(m, n) = Size();", ""),
        ("m, n = 3, 4\n", ""),
        ("template <int n> void f() {", "}"),
        ("sizes.for_each(|m, n| {", "});"),
        ("if let Some(n) = limit {", "}"),
        ("- (void)run:(NSUInteger)n {", "}"),
        ("func f(n) -> void:\n\t", ""),
        ("func f():\n\tfor n in [1, 2]:\n\t\t", ""),
    ] {
        let text =
            |name: &str| format!("const int {name} = 7;\n{before} Dispatch({name}, 1, 1);{after}");
        check(&[(&text("n"), "? n"), (&text("other"), "→ 7,1,1")]);
    }
}

#[test]
fn names_belong_to_their_scopes() {
    let classes = "class API A : public S { static const int N = 8; static int Get() { return N; } };\nnamespace B { enum { N = 16 }; }\n";
    check(&[
        (&format!("{classes}Dispatch(A::Get(), B::N, A.N);"), "→ 8,16,8"),
        (&format!("{classes}Dispatch(C::N, N, 1);"), "? C::N N"),
        ("class A { int n = 8; void Go() { int n = 2; Dispatch(this.n, n, 1); } }", "→ 8,2,1"),
        ("const n = 2; pass.dispatchWorkgroups(this.n);", "? this.n"),
        ("void fill(int n);\nint main() { int n = 3; Dispatch(n, 1, 1); }", "→ 3,1,1"),
        (
            "func a():\n\tvar n = 4\n\trd.compute_list_dispatch(l, n, 1, 1)\nfunc b():\n\trd.compute_list_dispatch(l, n, 1, 1)",
            "→ 4,1,1; ? n",
        ),
    ]);
}

#[test]
fn types_decide_the_arithmetic() {
    check(&[
        ("glm::vec2 s(100, 50); glDispatchCompute(ceil(s.x / 8), ceil(s.y / 8), 1);", "→ 13,7,1"),
        ("glm::ivec2 s(100, 50); glDispatchCompute(ceil(s.x / 8), ceil(s.y / 8), 1);", "→ 12,6,1"),
        ("const s = vec2(9, 4);\n@compute @workgroup_size(s.x / 2) fn k() {}", "k 4,1,1"),
        ("dim3 b = 32; k<<<FMath::DivideAndRoundUp<uint32>(100, b.x), b>>>();", "32,1,1 → 4,1,1"),
        (
            "const S: (u32, u32) = (64, 32);\npass.dispatch_workgroups(S.0 / 8, S.1 / 8, 1);",
            "→ 8,4,1",
        ),
        ("const counts = [4, 3]; pass.dispatchWorkgroups(...counts);", "→ 4,3,1"),
        ("Dispatch(Int((Double(100) / 8).rounded(.up)), 1, 1)", "→ 13,1,1"),
    ]);
}

#[test]
fn answers_and_defaults() {
    let text = "#ifndef N\n#define N 8\n#endif\n[numthreads(N, ROWS * 2, 1)] void K() {}";
    assert_eq!(summary(text, &[]), "K ? ROWS");
    assert_eq!(summary(text, &[("ROWS", &[3])]), "K 8,6,1");
    assert_eq!(summary(text, &[("ROWS", &[3]), ("N", &[16])]), "K 16,6,1");
    let default = &find(text, &[]).unwrap().kernels[0].spot.needs[0];
    assert_eq!((default.name.as_str(), default.value.as_deref()), ("N", Some("8")));
    let wgsl = "override n: u32 = 4;\n@compute @workgroup_size(n) fn k() {}";
    assert_eq!([summary(wgsl, &[]), summary(wgsl, &[("n", &[9])])], ["k 4,1,1", "k 9,1,1"]);
    let unreal = "FComputeShaderUtils::GetGroupCount(View.Size(), 8)";
    assert_eq!(summary(unreal, &[("View.Size()", &[1920, 1080])]), "→ 240,135,1");
    let branches =
        "#if A\n#define R 2\n#elif B\n#define R 3\n#else\n#define R 6\n#endif\n[numthreads(R,1,1)]";
    assert_eq!(find(branches, &[]).unwrap().kernels[0].spot.needs[0].choices, ["2", "3", "6"]);
    assert_eq!(summary(branches, &[("R", &[6])]), "6,1,1");
    // An answer for the host's name leaves the shader's own alone.
    let both = together(&[
        ("a.hlsl", "#define N 4\n[numthreads(N,1,1)] void K() {}"),
        ("a.cpp", "Dispatch(N,1,1);"),
    ]);
    assert_eq!(summary(&both, &[("N", &[9])]), "K 4,1,1; → 9,1,1");
}

#[test]
fn a_value_takes_the_branch_that_the_compiler_would() {
    let text = |body: &str| {
        format!(
            "#ifndef T\n#define T 8\n#endif\n#define TWICE(x) {body}\n#if TWICE(T) > 64\n[numthreads(1,1,1)]\n#else\n[numthreads(2,1,1)]\n#endif\nvoid K() {{}}"
        )
    };
    assert_eq!(summary(&text("2*x"), &[("T", &[16])]), "K 2,1,1");
    assert_eq!(summary(&text("2*x"), &[("T", &[33])]), "K 1,1,1");
    let open = find(&text(""), &[("T", &[16])]).unwrap().kernels;
    assert_eq!(open.iter().map(|kernel| kernel.is_conditional).collect::<Vec<_>>(), [true; 2]);
}

#[test]
fn each_file_has_its_own_names_and_those_that_it_includes() {
    let shader = "#define THREADS 64\n[numthreads(THREADS,1,1)] void K() {}";
    let host = "class A { const int THREADS = 256;\nvoid Go() { cs.Dispatch(k, (100000 + THREADS - 1) / THREADS, 1, 1); } }";
    let header = (
        "Tile.h",
        "#ifndef TILE_H\n#define TILE_H\n#define TILE 16\nconstexpr int W = 64;\n#endif",
    );
    let wgsl = ("a.wgsl", "override size = 8;\n@compute @workgroup_size(size) fn k() {}");
    check(&[
        (&together(&[("a.compute", shader), ("A.cs", host)]), "K 64,1,1; → 391,1,1"),
        (&format!("{shader}\n{host}"), "K 64,1,1; → 391,1,1"),
        (
            &together(&[("a.compute", shader), ("a.cpp", "Dispatch(THREADS, 1, 1);")]),
            "K 64,1,1; ? THREADS",
        ),
        (
            &together(&[
                header,
                ("a.usf", "#include \"/Plugin/Tile.h\"\n[numthreads(TILE,1,1)] void K() {}"),
                ("a.cpp", "#include \"tile.h\"\nDispatch(W / TILE, 1, 1);"),
            ]),
            "K 16,1,1; → 4,1,1",
        ),
        (
            &together(&[wgsl, ("a.js", "make({ compute: { module, constants: { size: 16 } } });")]),
            "k 16,1,1",
        ),
        (
            &together(&[wgsl, ("a.js", "make({ compute: { module, constants: { size } } });")]),
            "k ? size",
        ),
        (&together(&[wgsl, ("a.rs", "Options { constants: &[(\"size\", 32.0)], }")]), "k 32,1,1"),
    ]);
}

#[test]
fn unreals_forms() {
    let pass = |arguments: &str| {
        format!("FComputeShaderUtils::AddPass(B, RDG_EVENT_NAME(\"x\"), {arguments});")
    };
    for arguments in
        ["S, P, IndirectArgs, 12", "Flags, S, P, Buffer, ArgsOffset", "S, P, IndirectBuffer, At"]
    {
        assert_eq!(
            find(&pass(arguments), &[]).unwrap().launches[0].spot.trouble,
            Some(Trouble::Indirect)
        );
    }
    check(&[
        (&pass("Flags, S, Metadata, P, FIntVector(3, 2, 1)"), "→ 3,2,1"),
        (
            &pass(
                "S, P, FComputeShaderUtils::GetGroupCount(FIntPoint(100, 50), FComputeShaderUtils::kGolden2DGroupSize)",
            ),
            "→ 13,7,1",
        ),
        (&pass("S, P, FComputeShaderUtils::GetGroupCountWrapped(1000, 64)"), "→ 16,1,1"),
        (&pass("S, P, FComputeShaderUtils::GetGroupCountWrapped(70000)"), "! line 1"),
        ("FComputeShaderUtils::Dispatch(List, S, Metadata, P, FIntVector(3, 2, 1));", "→ 3,2,1"),
    ]);
}

#[test]
fn an_offset_is_mentioned_and_a_null_size_is_left_to_the_runtime() {
    let offset = |text: &str| find(text, &[]).unwrap().launches.remove(0).offset;
    assert_eq!(offset("vkCmdDispatchBase(cb, 4, 0, 0, 2, 2, 1);").as_deref(), Some("4, 0, 0"));
    assert_eq!(offset("vkCmdDispatchBase(cb, 0, 0, 0, 2, 2, 1);"), None);
    assert_eq!(
        offset("clEnqueueNDRangeKernel(q, k, 1, &from, &g, 0, 0, 0, 0);").as_deref(),
        Some("&from")
    );
    check(&[(
        "size_t g = 96;\nclEnqueueNDRangeKernel(q, k, 1, 0, &g, 0, 0, 0, 0);",
        "→ 96,1,1 threads",
    )]);
}

#[test]
fn a_call_says_which_kernel_it_launches_and_with_what() {
    let launch = |text: &str| find(text, &[]).unwrap().launches.remove(0);
    let named = |name: &str| Some(KernelChoice::Named(name.into()));
    assert_eq!(
        launch("int k = cs.FindKernel(\"Blur\");\ncs.Dispatch(k, 1, 1, 1);").kernel,
        named("Blur")
    );
    assert_eq!(launch("cs.Dispatch(cs.FindKernel(\"Blur\"), 1, 1, 1);").kernel, named("Blur"));
    assert_eq!(
        launch("k = cs.FindKernel(\"A\"); k = cs.FindKernel(\"B\"); cs.Dispatch(k, 1, 1, 1);")
            .kernel,
        None
    );
    assert_eq!(launch("cs.Dispatch(1, 1, 1, 1);").kernel, Some(KernelChoice::Numbered(1)));
    let found = "k = cs.FindKernel(\"A\");";
    assert_eq!(
        launch(&format!(
            "class C {{ int k; void F() {{ {found} }} void G() {{ cs.Dispatch(k, 1, 1, 1); }} }}"
        ))
        .kernel,
        named("A")
    );
    for open in [
        format!("void F() {{ int {found} }} void G(int k) {{ cs.Dispatch(k, 1, 1, 1); }}"),
        format!("int {found} if (x) k = cs.FindKernel(\"B\"); cs.Dispatch(k, 1, 1, 1);"),
        format!("int {found} k++; cs.Dispatch(k, 1, 1, 1);"),
        format!("int {found} cs.Dispatch(h ? j : k, 1, 1, 1);"),
        format!("int {found} cs.Dispatch(other.k, 1, 1, 1);"),
        "cs.Dispatch(cs.FindKernel(\"Blur\" + n), 1, 1, 1);".into(),
    ] {
        assert_eq!(launch(&open).kernel, None, "{open}");
    }
    let opencl = "cl_kernel k = clCreateKernel(p, \"sum\", &error); clSetKernelArg(k, 0, 8, &a);
        clEnqueueNDRangeKernel(q, k, 1, NULL, &n, NULL, 0, NULL, NULL);";
    assert_eq!(launch(opencl).kernel, named("sum"));
    assert_eq!(launch("reduce<float, Sum<float>><<<4, 256>>>(a);").kernel, named("reduce"));
    let cuda = launch("int n = 9; ops::sum<float, 4><<<1, 32>>>(a, n * 2);");
    assert_eq!((cuda.kernel, cuda.arguments), (named("sum"), vec![None, Some("18".into())]));
}

#[test]
fn rounding_is_told_by_shape_alone() {
    use Rounding::*;
    let names =
        "int width = 1920, nx = width - 1, N = 1024, R = 15, w = N + R, T = 16, quarter = N / 4;";
    for (count, expected) in [
        ("1024 / 16", Some((1024, Some(Down)))),
        ("1024 >> 4", Some((1024, Some(Down)))),
        ("max(1, 1024 / 16)", Some((1024, Some(Down)))),
        ("ceil(1024 / 16)", Some((1024, Some(Down)))),
        ("ceil((float)(1024 / 16))", Some((1024, Some(Down)))),
        ("ceil((float)(int)(1024 / 16.0))", Some((1024, Some(Down)))),
        ("1024 / 16 + 1", Some((1024, Some(PlusOne)))),
        ("(1080 + 16) / 16", Some((1080, Some(PlusOne)))),
        ("(N + T) / T", Some((1024, Some(PlusOne)))),
        ("(1024 + 15) / 16", Some((1024, Some(Up)))),
        ("(15 + N) >> 4", Some((1024, Some(Up)))),
        ("(N + T - 1) / T", Some((1024, Some(Up)))),
        ("(N + 2 * R + (T - 1)) / T", Some((1054, Some(Up)))),
        ("(1024 - 1) / 16 + 1", Some((1024, Some(Up)))),
        ("(16 - 1) / 16 + 1", Some((16, Some(Up)))),
        ("1024 / 16 + (1024 % 16 != 0)", Some((1024, Some(Up)))),
        ("1000 % 16 ? 1000 / 16 + 1 : 1000 / 16", Some((1000, Some(Up)))),
        ("1000 % 16 ? 1000 / 16 : 1000 / 16 + 1", Some((1000, None))),
        ("ceil(1024 / 16.0)", Some((1024, Some(Up)))),
        ("DivideAndRoundUp(1024, 16)", Some((1024, Some(Up)))),
        ("(nx + 15) / 16", Some((1919, Some(Up)))),
        ("w / 16", Some((1039, None))),
        ("((1000 + 63) & ~63) / 64", Some((1024, None))),
        ("(1000 + 15) / 16 * 16 / 16", Some((1008, None))),
        ("(quarter + 15) / 16", Some((256, Some(Up)))),
        ("(N + R) / 16", None),
        ("(N - 1) / 16", None),
        ("min(N / 16, 32)", None),
    ] {
        let launch = find(&format!("{names} ctx->Dispatch({count}, 1, 1);"), &[])
            .unwrap()
            .launches
            .remove(0);
        let division = launch.grid.expect(count).divisions.x;
        assert_eq!(
            division.map(|division| (division.data, division.rounding)),
            expected,
            "{count}"
        );
    }
}

#[test]
fn each_language_has_its_own_arithmetic_and_comments() {
    let pragmas: String =
        (0..60).map(|n| format!("#pragma kernel K{n} NAME=K{n} N={}\n", n + 1)).collect();
    let helpers: String =
        (0..1800).map(|n| format!("float f{n}(float x) {{ return x * {n}.0 + 1.0; }}\n")).collect();
    let kernels = find(&format!("{pragmas}{helpers}[numthreads(N,1,1)] void NAME() {{}}"), &[])
        .unwrap()
        .kernels;
    assert_eq!(
        kernels.iter().map(|kernel| kernel.spot.size.unwrap().x).collect::<Vec<_>>(),
        Vec::from_iter(1..=60)
    );
    check(&[
        (
            "let n = 1 << 20 + 3\ne.dispatchThreadgroups(MTLSizeMake(n, 1, 1), threadsPerThreadgroup: MTLSizeMake(1, 1, 1))",
            "1,1,1 → 1048579,1,1",
        ),
        ("int n = 16777217; k<<<ceilf((float)n / 256), 256>>>();", "256,1,1 → 65536,1,1"),
        ("# loads shaders/*.comp\nrd.compute_list_dispatch(list, 3, 2, 1)", "→ 3,2,1"),
        ("def go():\n    glDispatchCompute(math.ceil(1080 / 16), 1, 1)", "→ 68,1,1"),
        ("def go():\n    n = 640 // 64\n    glDispatchCompute(n, 1, 1)", "? n"),
        ("let y = 1000u32; pass.dispatch_workgroups(((y + 63) & !63) / 64, 1, 1);", "→ 16,1,1"),
        ("import numpy\nw, h = 640, 480\npass.dispatch_workgroups(h, 1, 1)", "? h"),
        (
            "const s = {width: 64}; gui.add(s, 'width'); pass.dispatchWorkgroups(s.width);",
            "? s.width",
        ),
        ("int n = 100; if (file >> n) k<<<n, 1>>>();", "? n"),
        ("#define SET(v) n = v\nint n = 100; SET(5); k<<<n, 1>>>();", "? n"),
        (
            "struct S { static const int T = 32; void g(); }; const int T = 256; void S::g() { k<<<1, T>>>(); }",
            "32,1,1 → 1,1,1",
        ),
        (
            "namespace a { const int T = 32; } const int T = 256; namespace a { void g() { k<<<1, T>>>(); } }",
            "32,1,1 → 1,1,1",
        ),
        ("typedef float real; real n = 1000; k<<<ceil(n / 256), 256>>>();", "256,1,1 → 4,1,1"),
        (
            "let d: Double = 1000 / 16\ne.dispatchThreadgroups(MTLSizeMake(Int(ceil(d)), 1, 1), threadsPerThreadgroup: MTLSizeMake(1, 1, 1))",
            "? d",
        ),
        ("int n = 1; fill(n); k<<<n, n>>>();", "? n"),
        ("const int n = 4; fill(n); k<<<n, n>>>();", "4,1,1 → 4,1,1"),
        (
            "const size = [4, 2];\nconst code = `@compute @workgroup_size(${size}) fn k() {}`;",
            "k 4,2,1",
        ),
        (
            "#define CEIL(a, b) (((a) + (b) - 1) / (b))\n#define P 6 + 2\nk<<<CEIL(100, 8), P * 2>>>();",
            "10,1,1 → 13,1,1",
        ),
    ]);
}

#[test]
fn past_a_limit_it_refuses_with_the_reason() {
    let chain = |count: usize, body: fn(usize) -> String| {
        (1..=count).map(|n| format!("#define M{n} {}\n", body(n - 1))).collect::<String>()
            + &format!("[numthreads(M{count},1,1)]")
    };
    for (text, refusal) in [
        (" ".repeat((1 << 20) + 1), Refusal::Limit(Limit::CodeSize)),
        (chain(30, |n| format!("M{n} M{n}")), Refusal::Limit(Limit::Expansion)),
        ("Dispatch(1,1,1);".repeat(201), Refusal::TooMany),
    ] {
        assert_eq!(find(&text, &[]), Err(refusal));
    }
    let doubling: String = (1..40).map(|n| format!("int v{n} = v{0} + v{0};", n - 1)).collect();
    assert_eq!(summary(&format!("int v0 = 1;{doubling} Dispatch(v39, 1, 1);"), &[]), "! line 1");
    assert_eq!(
        summary(&format!("Dispatch({}1{}, 1, 1);", "(".repeat(300), ")".repeat(300)), &[]),
        "! line 1"
    );
}
