# shellcheck shell=bash
# Finds or installs the tools that ./dev uses. They live outside the checkout, so a second clone
# starts at once.

cache=${THREADGRID_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/threadgrid}
PATH=$cache/cargo/bin:$PATH
trunk_flags=(--skip-version-check)

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
pinned() { sed -n "s/^ *- $1=//p" environment.yml; }

missing() {
  printf 'Cannot install %s by myself. Please run this, then try again:\n\n    %s\n\n' "$1" "$2" >&2
  exit 1
}

conda=$(command -v micromamba || command -v mamba || command -v conda || true)

# Makes a conda-forge environment, unless the one there already has these packages.
conda_environment() {
  local prefix=$cache/$1
  shift
  if [[ $(cat "$prefix/.packages" 2>/dev/null) != "$*" ]]; then
    say "Installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" >"$prefix/.packages"
  fi
}

# Succeeds only where it can do so without asking for a password.
apt_install() {
  local run=(env DEBIAN_FRONTEND=noninteractive)
  has apt-get || return 1
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || return 1
    run=(sudo "${run[@]}")
  fi
  say "Installing $* with apt"
  "${run[@]}" apt-get update -qq && "${run[@]}" apt-get install -qq --yes "$@" >/dev/null
}

cargo_tool() {
  local program=$1 crate=$2 version=$3
  if [[ $("$program" --version 2>/dev/null) != *" $version"* ]]; then
    say "Compiling $program $version into $cache/cargo. This takes a few minutes, once"
    cargo install --locked --force --root "$cache/cargo" --version "$version" --bin "$program" "$crate"
  fi
}

# Succeeds if the first version is the second, or a later one.
at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

# Keeps the installed Rust if it is new enough, and adds the parts that it lacks.
need_rust() {
  local version installed
  version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  has rustup || missing Rust "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh"
  has cc || apt_install build-essential || missing "a C linker" "sudo apt install build-essential  # or: xcode-select --install"
  installed=$(rustc --version 2>/dev/null | cut -d ' ' -f 2 || true)
  if ! at_least "$installed" "$version"; then
    export RUSTUP_TOOLCHAIN=$version
    if ! rustup toolchain list | grep -q "^$version-"; then
      say "Installing Rust $version with rustup"
      rustup toolchain install "$version" --profile minimal
    fi
  fi
  local components component
  components=$(rustup component list --installed)
  for component in clippy rustfmt rust-src; do
    grep -q "^$component" <<<"$components" || rustup component add "$component"
  done
  grep -q "^rust-std-wasm32-unknown-unknown" <<<"$components" || rustup target add wasm32-unknown-unknown
}

need_build_tools() {
  need_rust
  if [[ -n $conda ]]; then
    local packages
    read -ra packages <<<"$(sed -n 's/^ *- \(.*=.*\)/\1/p' environment.yml | xargs)"
    conda_environment build "${packages[@]}"
    PATH=$cache/build/bin:$PATH
    trunk_flags=(--offline)
  else
    # Trunk's libdeflate asks for an AVX-512 option that GCC 16 dropped. These leave that code out.
    local no_avx512="-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_AVX512VNNI -DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_VPCLMULQDQ"
    # Trunk fetches wasm-opt by itself.
    CFLAGS="${CFLAGS:-} $no_avx512" cargo_tool trunk trunk "$(pinned trunk)"
  fi
  # The program has to be the very version of the library.
  cargo_tool wasm-bindgen wasm-bindgen-cli "$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)"
}

# Each program, and its package on conda-forge, in Debian and in Homebrew.
package_names() {
  case $1 in
    glslangValidator) echo glslang glslang-tools glslang ;;
    clang) echo clang clang llvm ;;
    *) echo "$1" "$1" "$1" ;;
  esac
}

need_programs() {
  local program forge debian brew
  for program; do
    has "$program" && continue
    read -r forge debian brew <<<"$(package_names "$program")"
    if [[ -n $conda ]]; then
      conda_environment "$forge" "$forge"
      PATH=$PATH:$cache/$forge/bin
    elif has brew; then
      say "Installing $brew with Homebrew"
      brew install "$brew"
    elif [[ $program == actionlint ]]; then
      local module=github.com/rhysd/actionlint/cmd/actionlint@latest
      has go || missing actionlint "go install $module  # with Go installed, and its bin folder on PATH"
      say "Compiling actionlint into $cache/cargo"
      GOBIN=$cache/cargo/bin go install "$module"
    else
      apt_install "$debian" || missing "$program" "sudo apt install $debian"
    fi
  done
}

# Keeps the installed Node.js if it is new enough.
need_node() {
  local version installed
  version=$(sed -n 's/.*"node": ">=\([0-9]*\)".*/\1/p' package.json)
  installed=$(node --version 2>/dev/null || true)
  if at_least "${installed#v}" "$version"; then
    return
  fi
  [[ -n $conda ]] || missing "Node.js $version or later" "nvm install $version"
  conda_environment nodejs "nodejs=$version"
  PATH=$cache/nodejs/bin:$PATH
}

need_browser_tools() {
  need_node
  if ! cmp -s package-lock.json node_modules/.installed; then
    say "Installing the browser tests' packages with npm"
    npm ci
    cp package-lock.json node_modules/.installed
  fi
  # Ubuntu's `chromium` is a snap, so there Playwright's own build is used.
  if [[ -z ${CHROMIUM:-} ]] && ! has chromium && ! has google-chrome; then
    { grep -qs '^ID=debian' /etc/os-release && apt_install chromium fonts-noto-cjk; } ||
      { say "Installing Playwright's Chromium" && npx playwright install chromium; } ||
      missing Chromium "sudo apt install chromium fonts-noto-cjk"
  fi
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome || true)}
  export CHROMIUM
}

need_firefox() {
  local mac=/Applications/Firefox.app/Contents/MacOS/firefox
  if [[ -z ${FIREFOX:-} && ! -x $mac ]] && ! has firefox-esr && ! has firefox; then
    apt_install firefox-esr || missing Firefox "sudo apt install firefox-esr  # or set FIREFOX to its path"
  fi
  # Firefox brings no software GPU of its own.
  if has dpkg && ! dpkg -s mesa-vulkan-drivers libvulkan1 >/dev/null 2>&1; then
    apt_install mesa-vulkan-drivers libvulkan1 || missing "a Vulkan driver" "sudo apt install mesa-vulkan-drivers libvulkan1"
  fi
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || echo "$mac")}
  export FIREFOX
}

# Sets WEBKIT_DRIVER to a WebDriver server for WebKit.
need_webkit() {
  if [[ $(uname -s) == Darwin ]]; then
    # Safari takes orders only after an administrator has allowed it.
    [[ -n ${WEBKIT_DRIVER:-} ]] || say "Skipping the WebKit tests. To run them in Safari: safaridriver --enable; export WEBKIT_DRIVER=/usr/bin/safaridriver"
    return
  fi
  # WebKitGTK has no headless mode, so its window goes to a virtual screen.
  if ! has "${WEBKIT_DRIVER:-WebKitWebDriver}" || ! has Xvfb; then
    apt_install webkit2gtk-driver xvfb || missing WebKit "sudo apt install webkit2gtk-driver xvfb  # or install Xvfb, and set WEBKIT_DRIVER to the path of WebKitWebDriver"
  fi
  WEBKIT_DRIVER=$(command -v "${WEBKIT_DRIVER:-WebKitWebDriver}")
  export WEBKIT_DRIVER
}

# The tests compare OpenCL's results with it, and the benchmarks its speed.
need_oclgrind() {
  if has oclgrind-kernel; then
    return
  elif has brew; then
    say "Installing oclgrind with Homebrew"
    brew install oclgrind
  else
    apt_install oclgrind || missing Oclgrind "sudo apt install oclgrind  # or: brew install oclgrind"
  fi
}

# Sets NVRTC to NVIDIA's run-time compiler, with which the tests compile CUDA. It needs no GPU.
need_nvrtc() {
  local version=13.4.92
  local library=libnvrtc.so.${version%%.*}
  if [[ -n ${NVRTC:-} ]]; then
    return
  elif [[ $(uname -sm) != "Linux x86_64" && $(uname -sm) != "Linux aarch64" ]]; then
    say "NVIDIA makes no NVRTC for this system, so the tests will compile no CUDA"
    return
  elif [[ -n $conda ]]; then
    conda_environment nvrtc "cuda-nvrtc=$version"
    NVRTC=$cache/nvrtc/lib/$library
  else
    local folder=$cache/nvrtc-$version
    NVRTC=$folder/nvidia/cu${version%%.*}/lib/$library
    if [[ ! -f $NVRTC ]]; then
      python3 -m pip --version &>/dev/null || apt_install python3-pip || missing pip "sudo apt install python3-pip  # or set NVRTC to the path of libnvrtc.so"
      say "Installing NVRTC $version with pip into $folder"
      python3 -m pip install --quiet --upgrade --only-binary :all: --target "$folder" "nvidia-cuda-nvrtc==$version"
    fi
  fi
  export NVRTC
}
