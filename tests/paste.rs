mod support;

use support::find;
use threadgrid::model::format::joined;
use threadgrid::model::{Api, Axis, Extent, Launch, xyz};
use threadgrid::paste::{self, Finding, Refusal, Warning};

/// `Blur 8,8,1`, `→ 4,2,1`, `? WIDTH` or `! line 3`, joined with `; `.
fn summary(text: &str, answers: &[(&str, &str)]) -> String {
    let describe = |finding: &Finding| {
        let missing: Vec<_> = finding
            .needs
            .iter()
            .filter(|need| !need.is_default)
            .map(|need| need.name.as_str())
            .collect();
        let parts = [
            finding.kernel.clone(),
            finding.size.map(|size| joined(&size, ",")),
            finding.groups().map(|groups| format!("→ {}", joined(&groups, ","))),
            (!missing.is_empty()).then(|| format!("? {}", missing.join(" "))),
            finding.trouble.as_ref().map(|_| format!("! line {}", finding.line)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    find(text, answers).unwrap().iter().map(describe).collect::<Vec<_>>().join("; ")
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
            "main 2,8,1",
        ),
        (
            "#[compute]\n#version 450\nlayout(local_size_x = 8, local_size_y = 8, local_size_z = 1) in;",
            "main 8,8,1",
        ),
        (
            "layout(local_size_x_id = 0, local_size_y_id = 1) in;",
            "main ? local_size_x_id local_size_y_id",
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
        ("glDispatchCompute(math.ceil(1080 / 16), 1, 1)", "! line 1"),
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
    assert_eq!(summary(text, &[("ROWS", "3")]), "K 8,6,1");
    assert_eq!(summary(text, &[("ROWS", "3"), ("N", "0x10")]), "K 16,6,1");
    assert_eq!(summary(text, &[("ROWS", "abc")]), "K ? ROWS");
    let default = &find(text, &[]).unwrap()[0].needs[0];
    assert_eq!(
        (default.name.as_str(), default.is_default, &default.choices[..]),
        ("N", true, &["8".to_owned()][..])
    );
    let wgsl = "override n: u32 = 4;\n@compute @workgroup_size(n) fn k() {}";
    assert_eq!([summary(wgsl, &[]), summary(wgsl, &[("n", "9")])], ["k 4,1,1", "k 9,1,1"]);
    assert_eq!(
        summary(
            "FComputeShaderUtils::GetGroupCount(View.Size(), 8)",
            &[("View.Size()", "1920x1080")]
        ),
        "→ 240,135,1"
    );
    let branches =
        &find("#if A\n#define R 2\n#else\n#define R 6\n#endif\n[numthreads(R,1,1)]", &[]).unwrap()
            [0];
    assert_eq!(branches.needs[0].choices, ["2", "6"]);
}

#[test]
fn rounding_is_judged_by_its_form_and_reveals_the_data() {
    for (count, verdict) in [
        ("1024 / 16", "down"),
        ("1024 >> 4", "down"),
        ("max(1, 1024 / 16)", "down"),
        ("ceil(1024 / 16)", "down"),
        ("1024 / 16 + 1", "plus one"),
        ("(1024 + 15) / 16", "up"),
        ("(1024 + 16 - 1) / 16", "up"),
        ("(1024 - 1) / 16 + 1", "up"),
        ("1024 / 16 + (1024 % 16 != 0)", "up"),
        ("ceil(1024 / 16.0)", "up"),
        ("DivideAndRoundUp(1024, 16)", "up"),
    ] {
        let finding = &find(&format!("ctx->Dispatch({count}, 1, 1);"), &[]).unwrap()[0];
        let judged = match finding.warnings(None)[..] {
            [Warning::RoundsDown(..)] => "down",
            [Warning::AlwaysPlusOne(..)] => "plus one",
            [] => "up",
            _ => "something else",
        };
        assert_eq!((judged, finding.data()), (verdict, Some(Extent(xyz(1024, 1, 1)))), "{count}");
    }
}

#[test]
fn a_host_divisor_never_replaces_the_shaders_size() {
    let found = find("[numthreads(8, 4, 1)] void K() {}\nFComputeShaderUtils::GetGroupCount(FIntPoint(800, 600), 8);", &[]).unwrap();
    let pairing = paste::pair(&Launch::HOME, Some(&found[0]), Some(&found[1])).unwrap().unwrap();
    assert_eq!(
        (pairing.api, pairing.launch, pairing.data),
        (Api::Hlsl, Launch::literal([8, 4, 1], [100, 75, 1]), Some(Extent(xyz(800, 600, 1))))
    );
    assert_eq!(
        found[1].warnings(found[0].size),
        [Warning::Disagrees { axis: Axis::Y, divisor: 8, size: 4 }]
    );
}

#[test]
fn the_way_text_was_saved_or_copied_changes_nothing() {
    let clean = "// 가로 크기\n#define N 12\n[numthreads(N, N - 2, 1)]\nvoid K() {}\n";
    for text in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("```hlsl\n{clean}```"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(", ", ",\u{200b}\u{2009}"),
        clean.replace('-', "−"),
    ] {
        assert_eq!(summary(&text, &[]), "K 12,10,1", "{text:?}");
    }
}

#[test]
fn past_a_limit_it_refuses_with_the_reason() {
    let chain = |count: usize, body: fn(usize) -> String| {
        (1..=count).map(|n| format!("#define M{n} {}\n", body(n - 1))).collect::<String>()
            + &format!("[numthreads(M{count},1,1)]")
    };
    for (text, refusal) in [
        (" ".repeat(1_000_001), Refusal::TooLarge),
        (chain(40, |n| format!("M{n}")), Refusal::MacrosTooDeep),
        (chain(30, |n| format!("M{n} M{n}")), Refusal::TooMuchExpansion),
        (
            format!("#define D(x) x x\n{}1{}", "D(".repeat(30), ")".repeat(30)),
            Refusal::TooMuchExpansion,
        ),
        ("#if A\n".repeat(65), Refusal::BranchesTooDeep),
        ("Dispatch(1,1,1);".repeat(201), Refusal::TooManyFindings),
    ] {
        assert_eq!(find(&text, &[]), Err(refusal));
    }
    let doubling: String = (1..40).map(|n| format!("int v{n} = v{0} + v{0};", n - 1)).collect();
    assert_eq!(summary(&format!("int v0 = 1;{doubling} Dispatch(v39, 1, 1);"), &[]), "! line 1");
    assert_eq!(
        summary(&format!("Dispatch({}1{}, 1, 1);", "(".repeat(100), ")".repeat(100)), &[]),
        "! line 1"
    );
}
