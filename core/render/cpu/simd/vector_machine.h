#pragma once

#include <algorithm>
#include <vector>

#include "core/base/limits.h"
#include "core/render/cpu/shader_machine.h"
#include "core/render/cpu/simd/arithmetic.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// Runs one instruction on a whole batch before it looks at the next, so that looking costs next to nothing.
class VectorMachine final : public ShaderMachine {
public:
    void hoist(BoundShader& shader, std::span<const Word> uniforms) override {
        shader.hoisted.clear();
        bind(shader);
        uniforms_ = uniforms;
        execute(shader.code->prologue, {.size = interpreter::batchStep});
        for (const Register place : shader.code->hoisted) shader.hoisted.push_back(registers_[place.offset]);
    }

    void bind(const BoundShader& shader) override {
        shader_ = &shader;
        const interpreter::Code& code = *shader.code;
        storage_.resize(std::max<std::size_t>(storage_.size(), code.registerWords / interpreter::batchStep));
        registers_ = reinterpret_cast<Word*>(storage_.data());
        for (std::size_t i = 0; i < shader.hoisted.size(); ++i)
            store(registers_ + code.hoisted[i].offset, Pixels{} + shader.hoisted[i]);
    }

    void run(const Batch& batch) override { execute(shader_->code->body, batch); }

    Word output(std::size_t index, std::uint32_t lane) const override {
        return wordOf(shader_->code->outputs[index], lane);
    }

    QUADSHOT_INLINE Operand outputs(std::size_t index) const { return {registers_, shader_->code->outputs[index]}; }

private:
    struct alignas(64) Line {
        std::array<Word, interpreter::batchStep> words;
    };

    Word wordOf(Register place, std::size_t lane) const { return registers_[place.offset + (lane & place.laneMask)]; }

    static std::size_t lanesOf(Register place, const Batch& batch) { return place.varies() ? batch.size : lanes; }

    void execute(const std::vector<Instruction>& instructions, const Batch& batch) {
        std::int64_t rounds = shader_->code->unrolledRounds;
        for (std::size_t next = 0; next < instructions.size();) {
            const Instruction& each = instructions[next++];
            if (interpreter::isArithmetic(each.op)) {
                arithmetic[static_cast<std::size_t>(each.op)](each, registers_, lanesOf(each.result, batch));
            } else if (each.op == Op::JumpIfNone) {
                if (!isAnySet(each.operands[0], batch)) next = each.immediate;
            } else if (each.op == Op::Repeat) {
                next = each.immediate;
                rounds += each.rounds;
                if (rounds > limits::shaderRounds.max) limits::shaderRounds.check(rounds, {shader_->stage->file});
            } else {
                runOther(each, batch, registers_ + each.result.offset, lanesOf(each.result, batch));
            }
        }
    }

    bool isAnySet(Register place, const Batch& batch) const {
        const Operand mask(registers_, place);
        for (std::size_t i = 0; i < lanesOf(place, batch); i += lanes) {
            if (lanesWhere(mask.at<Ints>(i)) != 0) return true;
        }
        return false;
    }

    const TextureView& textureOf(const Instruction& each) const {
        return shader_->textures[std::min<std::size_t>(wordOf(each.operands[2], 0), shader_->textures.size() - 1)];
    }

    void runOther(const Instruction& each, const Batch& batch, Word* result, std::size_t count) const {
        switch (each.op) {
            case Op::Constant: return fill(result, count, each.immediate);
            case Op::Uniform: return fill(result, count, uniforms_[each.immediate]);
            case Op::Attribute:
                std::copy_n(batch.attributes + std::size_t{each.immediate} * interpreter::batchSize, count, result);
                return;
            case Op::Interpolate: return interpolate(batch.gradients[each.immediate], batch, result);
            case Op::Flat: return fill(result, count, std::bit_cast<Word>(batch.gradients[each.immediate].origin));
            case Op::Pick: return pick(each, result, count);
            case Op::Sample: return sampleAll(each, result, count);
            case Op::Fetch: return fetchAll(each, result, count);
            case Op::TextureWidth: return fill(result, count, static_cast<Word>(textureOf(each).size.width));
            case Op::TextureHeight: return fill(result, count, static_cast<Word>(textureOf(each).size.height));
            default: return differentiate(each, result, count);
        }
    }

    static void fill(Word* result, std::size_t count, Word value) {
        for (std::size_t i = 0; i < count; i += lanes) store(result + i, Pixels{} + value);
    }

    static void interpolate(const Gradient gradient, const Batch batch, Word* result) {
        if (gradient.perX == 0 && gradient.perY == 0)
            return fill(result, batch.size, std::bit_cast<Word>(gradient.origin));
        for (std::size_t i = 0; i < batch.size; i += lanes)
            store(result + i, preciselyAt(gradient, load<Floats>(batch.columns + i), load<Floats>(batch.rows + i)));
    }

    void pick(const Instruction& each, Word* result, std::size_t count) const {
        const std::vector<Register>& table = shader_->code->tables[each.immediate];
        const Register index = each.operands[0];
        const std::size_t last = table.size() - 1;
        if (index.varies()) {
            for (std::size_t i = 0; i < count; ++i)
                result[i] = wordOf(table[std::min<std::size_t>(wordOf(index, i), last)], i);
            return;
        }
        const Operand element(registers_, table[std::min<std::size_t>(wordOf(index, 0), last)]);
        for (std::size_t i = 0; i < count; i += lanes) store(result + i, element.at(i));
    }

    void sampleAll(const Instruction& each, Word* result, std::size_t count) const {
        const TextureView texture = textureOf(each);
        const Operand u(registers_, each.operands[0]);
        const Operand v(registers_, each.operands[1]);
        for (std::size_t i = 0; i < count; i += lanes)
            store(result + i, sample(texture, u.at<Floats>(i), v.at<Floats>(i)));
    }

    /// A texel outside the texture is 0, as WebGL has it.
    void fetchAll(const Instruction& each, Word* result, std::size_t count) const {
        const TextureView texture = textureOf(each);
        const Operand columns(registers_, each.operands[0]);
        const Operand rows(registers_, each.operands[1]);
        for (std::size_t i = 0; i < count; i += lanes) {
            const Ints isInside = (columns.at(i) < static_cast<Word>(texture.size.width)) &
                                  (rows.at(i) < static_cast<Word>(texture.size.height));
            const Ints offsets = startOfRow(texture, rows.at<Ints>(i)) + (columns.at<Ints>(i) & isInside);
            store(result + i, gather(texture.texels, offsets) & as<Pixels>(isInside));
        }
    }

    void differentiate(const Instruction& each, Word* result, std::size_t count) const {
        if (!each.result.varies()) return fill(result, count, 0);
        const bool isAcross = each.op == Op::DerivativeX;
        for (std::size_t i = 0; i < count; i += 4) {
            std::array<float, 4> square{};
            std::memcpy(square.data(), registers_ + each.operands[0].offset + i, sizeof square);
            const float first = square[isAcross ? 1 : 2] - square[0];
            const float last = square[3] - square[isAcross ? 2 : 1];
            square = {first, isAcross ? first : last, isAcross ? last : first, last};
            std::memcpy(result + i, square.data(), sizeof square);
        }
    }

    const BoundShader* shader_ = nullptr;
    std::span<const Word> uniforms_;
    std::vector<Line> storage_;
    Word* registers_ = nullptr;
};

QUADSHOT_END_VECTOR_CODE
