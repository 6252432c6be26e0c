//! Compiles a body and the functions that it calls into one piece of executable memory.

use std::sync::OnceLock;

use cranelift_codegen::Context;
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Signature, types::I64};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::super::{Code, Memory, Session, Tiers};
use super::execute::{Compiled, host_entry};
use super::frozen::Frozen;
use super::order::Order;
use super::translate::translate;
use crate::ir::{FunctionId, Operand, Statement, Var, size};
use crate::opt::{Growth, Known, optimize};

/// What becomes one function of machine code.
#[derive(Default)]
pub struct Unit<'a> {
    pub body: &'a [Statement],
    pub parameters: &'a [Var],
    /// Each that is a variable is left in its word.
    pub results: &'a [Operand],
    /// Locals that are taken from their words at the start, and put back at the end.
    pub shared: Vec<Var>,
}

impl Unit<'_> {
    /// The locals that are read once it has run.
    pub fn outputs(&self) -> impl Iterator<Item = Var> {
        let results = self.results.iter().filter_map(|result| result.var());
        results.chain(self.shared.iter().copied())
    }
}

/// What the functions of one module have in common.
pub struct Linker<'a> {
    pub code: &'a Code,
    pub memory: &'a Memory,
    pub frozen: Option<&'a Frozen<'a>>,
    pub module: JITModule,
    /// Passes a request on to the host and keeps every register, so that the loops around a rare
    /// request need not.
    pub gateway: FuncId,
    tiers: &'a Tiers,
    growth: Growth,
    declared: Vec<Option<FuncId>>,
    pending: Vec<(FunctionId, FuncId)>,
    translated: Vec<Translated>,
    /// The words that the code takes for constants, to address memory with.
    pub assumed: Vec<(usize, i64)>,
}

struct Translated {
    id: FuncId,
    context: Context,
    /// Its statements and their number, if `PUZZLE_SHOW_CODE` asks for them.
    shown: Option<(String, usize)>,
}

fn isa() -> Option<OwnedTargetIsa> {
    static ISA: OnceLock<Option<OwnedTargetIsa>> = OnceLock::new();
    let detect = || {
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        flags.set("enable_verifier", "false").ok()?;
        flags.set("enable_probestack", "true").ok()?;
        flags.set("probestack_strategy", "inline").ok()?;
        let isa = cranelift_native::builder().ok()?;
        isa.finish(settings::Flags::new(flags)).ok()
    };
    ISA.get_or_init(detect).clone()
}

fn signature(convention: CallConv, parameters: usize, returns: usize) -> Signature {
    Signature {
        params: vec![AbiParam::new(I64); parameters],
        returns: vec![AbiParam::new(I64); returns],
        call_conv: convention,
    }
}

/// With `frozen`, the code is right only while what that says holds.
pub fn order(session: &Session, unit: &Unit, frozen: Option<&Frozen>, growth: Growth) -> Order {
    let (code, Some(isa)) = (session.code, isa()) else {
        return Order::default();
    };
    let mut module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
    let gateway = gateway(&mut module, code);
    let mut linker = Linker {
        code,
        memory: session.memory,
        frozen,
        tiers: session.tiers,
        growth,
        gateway: gateway.id,
        module,
        declared: vec![None; code.program.functions.len()],
        pending: Vec::new(),
        translated: vec![gateway],
        assumed: Vec::new(),
    };
    let entry = linker.declare(0);
    linker.translate(entry, unit);
    while let Some((function, id)) = linker.pending.pop() {
        let function = &code.program.functions[function.index()];
        let known = frozen.map_or(&code.program as &dyn Known, |frozen| frozen);
        let results = function.results.iter().filter_map(|result| result.var());
        let unit = Unit {
            body: &optimize(&code.program, &function.body, known, growth, results),
            parameters: &function.parameters,
            results: &function.results,
            shared: Vec::new(),
        };
        linker.translate(id, &unit);
    }
    let (mut module, translated, mut assumed) = (linker.module, linker.translated, linker.assumed);
    assumed.sort_unstable();
    assumed.dedup();
    let size = size(unit.body);
    Order::new(session.tiers.waits(), move || {
        (translated.into_iter()).try_for_each(|it| it.define(&mut module))?;
        module.finalize_definitions().ok()?;
        Some(Compiled::new(module, entry, assumed, size))
    })
}

impl Translated {
    fn define(mut self, module: &mut JITModule) -> Option<()> {
        self.context.set_disasm(self.shown.is_some());
        let began = crate::host::Instant::now();
        let defined = module.define_function(self.id, &mut self.context);
        let listing = (self.context.compiled_code()).and_then(|code| code.vcode.as_ref());
        if let Some(((text, size), listing)) = self.shown.zip(listing) {
            let time = began.elapsed();
            eprintln!("{text}{listing}; {size} statements in {time:?}");
        }
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()
    }
}

/// It takes the words, a request and its argument, and leaves the host's answer in a word.
fn gateway(module: &mut JITModule, code: &Code) -> Translated {
    let [_, host, answer] = code.bytecode.native_words.map(|word| 8 * word as i32);
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    context.func.signature = signature(CallConv::PreserveAll, 3, 0);
    let id = declare(module, &context.func.signature);
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let block = builder.create_block();
    builder.append_block_params_for_function_params(block);
    builder.switch_to_block(block);
    let mut arguments = builder.block_params(block).to_vec();
    let (words, flags) = (arguments[0], MemFlagsData::trusted());
    arguments[0] = builder.ins().load(I64, flags, words, host);
    let serve = builder.import_signature(signature(module.isa().default_call_conv(), 3, 1));
    let address = builder.ins().iconst(I64, host_entry());
    let call = builder.ins().call_indirect(serve, address, &arguments);
    let answered = builder.inst_results(call)[0];
    builder.ins().store(flags, answered, words, answer);
    builder.ins().return_(&[]);
    builder.seal_all_blocks();
    builder.finalize(module.target_config());
    let shown = None;
    Translated { id, context, shown }
}

fn declare(module: &mut JITModule, signature: &Signature) -> FuncId {
    let declared = module.declare_anonymous_function(signature);
    declared.expect("a function with no name clashes with none")
}

impl Linker<'_> {
    fn signature(&self, parameters: usize) -> Signature {
        signature(self.module.isa().default_call_conv(), 1 + parameters, 1)
    }

    fn declare(&mut self, parameters: usize) -> FuncId {
        let signature = self.signature(parameters);
        declare(&mut self.module, &signature)
    }

    /// The host runs a stage, or a function that has seldom been called, and compiles it only if that pays.
    pub fn is_left_to_host(&self, function: FunctionId) -> bool {
        self.code.program.functions[function.index()].is_stage
            || self.growth != Growth::AMPLE && self.tiers.is_cold(function)
    }

    /// The function's machine code, which is made before the module is finished.
    pub fn callee(&mut self, function: FunctionId) -> FuncId {
        if let Some(id) = self.declared[function.index()] {
            return id;
        }
        let id = self.declare(
            self.code.program.functions[function.index()]
                .parameters
                .len(),
        );
        self.declared[function.index()] = Some(id);
        self.pending.push((function, id));
        id
    }

    fn translate(&mut self, id: FuncId, unit: &Unit) {
        let (mut context, mut scratch) =
            (self.module.make_context(), FunctionBuilderContext::new());
        context.func.signature = self.signature(unit.parameters.len());
        translate(
            self,
            FunctionBuilder::new(&mut context.func, &mut scratch),
            unit,
        );
        let shown = std::env::var_os("PUZZLE_SHOW_CODE")
            .map(|_| (self.code.program.text(unit.body, 0), size(unit.body)));
        self.translated.push(Translated { id, context, shown });
    }
}
