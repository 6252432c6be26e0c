//! Calls from machine code: to another function, or to the host.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_module::{FuncId, Module};

use super::data::Region;
use super::{Translator, request, status};
use crate::ir::{FunctionId, Operand, Var};

impl Translator<'_, '_> {
    fn call(&mut self, callee: FuncId, arguments: &[Value]) -> Option<Value> {
        let callee = (self.linker.module).declare_func_in_func(callee, self.builder.func);
        let arguments = [&[self.words], arguments].concat();
        let call = self.builder.ins().call(callee, &arguments);
        self.builder.inst_results(call).first().copied()
    }

    /// Ends a rare block.
    pub(super) fn ask_host(&mut self, kind: i64, subject: u32, argument: Value) {
        let request = self.constant(kind | i64::from(subject) << request::BITS);
        self.call(self.linker.gateway, &[request, argument]);
        let word = self.linker.code.bytecode.native_words[2] as usize;
        let answer = self.load_word(Region::Fuel, word);
        self.leave_if(answer, status::STOPPED);
        let rest = self.builder.current_block().expect("a block is open");
        self.builder.set_cold_block(rest);
    }

    pub(super) fn spend_fuel(&mut self, trips: i64) {
        let word = self.linker.code.bytecode.native_words[0] as usize;
        let fuel = self.load_word(Region::Fuel, word);
        let left = self.builder.ins().iadd_imm_s(fuel, -trips);
        self.store_word(Region::Fuel, word, left);
        let is_out = self
            .builder
            .ins()
            .icmp_imm_s(IntCC::SignedLessThanOrEqual, left, 0);
        self.rarely(is_out, |this| this.ask_host(request::LOOK, 0, left));
    }

    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        arguments: &[Operand],
        results: &[Var],
    ) {
        let arguments: Vec<_> = arguments.iter().map(|&it| self.read(it)).collect();
        if self.linker.is_left_to_host(function) {
            let parameters = &self.linker.code.program.functions[function.index()].parameters;
            for (parameter, argument) in parameters.iter().zip(arguments) {
                self.store_word(Region::Variables, parameter.index(), argument);
            }
            let always = self.constant(1);
            self.rarely(always, |this| {
                this.ask_host(request::CALL, function.0, always)
            });
        } else {
            let callee = self.linker.callee(function);
            let status = self.call(callee, &arguments).expect("it returns a status");
            let (failed, rest) = (self.builder.create_block(), self.builder.create_block());
            self.builder.set_cold_block(failed);
            self.builder.ins().brif(status, failed, &[], rest, &[]);
            self.resume(failed);
            self.builder.ins().return_(&[status]);
            self.resume(rest);
        }
        let given = &self.linker.code.program.functions[function.index()].results;
        for (&result, &given) in results.iter().zip(given) {
            let value = match given {
                Operand::Constant(value) => self.constant(value),
                Operand::Var(var) => self.load_word(Region::Variables, var.index()),
            };
            self.assign(result, value);
        }
    }

    pub(super) fn once(&mut self, function: FunctionId) {
        let word = self.linker.memory.flag(function);
        let flag = self.load_word(Region::Variables, word);
        let is_due = self.builder.ins().icmp_imm_s(IntCC::Equal, flag, 0);
        self.rarely(is_due, |this| {
            this.ask_host(request::ONCE, function.0, flag)
        });
    }
}
