#include "core/shader/interpreter/expressions.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "core/shader/interpreter/built_in_functions.h"

namespace quadshot::interpreter {
namespace {

std::optional<Term> floatOperation(spv::Op op, Term a, Term b) {
    switch (op) {
        case spv::OpFNegate: return -a;
        case spv::OpFAdd: return a + b;
        case spv::OpFSub: return a - b;
        case spv::OpVectorTimesScalar:
        case spv::OpMatrixTimesScalar:
        case spv::OpFMul: return a * b;
        case spv::OpFDiv: return a / b;
        case spv::OpFMod: return a - b * make(Op::Floor, a / b);
        case spv::OpFOrdEqual: return make(Op::Equal, a, b);
        case spv::OpIsNan:
        case spv::OpFOrdNotEqual:
        case spv::OpFUnordNotEqual: return ~make(Op::Equal, a, b);
        case spv::OpFOrdLessThan: return a < b;
        case spv::OpFOrdGreaterThan: return b < a;
        case spv::OpFOrdLessThanEqual: return a <= b;
        case spv::OpFOrdGreaterThanEqual: return b <= a;
        case spv::OpIsInf: return make(Op::Equal, magnitude(a), std::numeric_limits<float>::infinity());
        case spv::OpConvertFToS: return make(Op::ToInt, a);
        case spv::OpConvertFToU: return toUnsigned(a);
        case spv::OpDPdx: return make(Op::DerivativeX, a);
        case spv::OpDPdy: return make(Op::DerivativeY, a);
        case spv::OpFwidth: return magnitude(make(Op::DerivativeX, a)) + magnitude(make(Op::DerivativeY, a));
        default: return std::nullopt;
    }
}

std::optional<Term> wholeOperation(spv::Op op, Term a, Term b) {
    const auto rest = [&](Op divide) { return make(Op::IntSubtract, a, make(Op::IntMultiply, b, make(divide, a, b))); };
    switch (op) {
        case spv::OpSNegate: return make(Op::IntSubtract, 0, a);
        case spv::OpIAdd: return make(Op::IntAdd, a, b);
        case spv::OpISub: return make(Op::IntSubtract, a, b);
        case spv::OpIMul: return make(Op::IntMultiply, a, b);
        case spv::OpSDiv: return make(Op::IntDivide, a, b);
        case spv::OpUDiv: return make(Op::UnsignedDivide, a, b);
        case spv::OpSMod: return rest(Op::IntDivide);
        case spv::OpUMod: return rest(Op::UnsignedDivide);
        case spv::OpConvertSToF: return make(Op::FromInt, a);
        case spv::OpConvertUToF: return fromUnsigned(a);
        case spv::OpLogicalEqual:
        case spv::OpIEqual: return make(Op::IntEqual, a, b);
        case spv::OpINotEqual: return ~make(Op::IntEqual, a, b);
        case spv::OpSLessThan: return make(Op::IntLess, a, b);
        case spv::OpSGreaterThan: return make(Op::IntLess, b, a);
        case spv::OpSLessThanEqual: return ~make(Op::IntLess, b, a);
        case spv::OpSGreaterThanEqual: return ~make(Op::IntLess, a, b);
        case spv::OpULessThan: return isBelowUnsigned(a, b);
        case spv::OpUGreaterThan: return isBelowUnsigned(b, a);
        case spv::OpULessThanEqual: return ~isBelowUnsigned(b, a);
        case spv::OpUGreaterThanEqual: return ~isBelowUnsigned(a, b);
        case spv::OpShiftLeftLogical: return make(Op::ShiftLeft, a, b);
        case spv::OpShiftRightArithmetic: return make(Op::ShiftRight, a, b);
        case spv::OpShiftRightLogical: return make(Op::UnsignedShiftRight, a, b);
        case spv::OpLogicalAnd:
        case spv::OpBitwiseAnd: return a & b;
        case spv::OpLogicalOr:
        case spv::OpBitwiseOr: return a | b;
        case spv::OpLogicalNotEqual:
        case spv::OpBitwiseXor: return make(Op::Xor, a, b);
        case spv::OpLogicalNot:
        case spv::OpNot: return ~a;
        default: return std::nullopt;
    }
}

}  // namespace

Terms Expressions::termsOf(Id id) const {
    Terms terms;
    for (const Value value : results_[id].values) terms.emplace_back(graph_, value);
    return terms;
}

void Expressions::evaluate(const Statement& statement) {
    std::optional<Values> values = rearranged(statement);
    if (!values) {
        const std::optional<Terms> terms = computed(statement);
        if (!terms) {
            throw InputError(graph_.location(),
                             fmt::format("the shader uses a function that GLSL ES 3.00 lacks (operation {} of SPIR-V)",
                                         static_cast<unsigned>(statement.op)));
        }
        values.emplace();
        for (const Term& term : *terms) values->push_back(term.in(graph_));
    }
    graph_.spend(values->size() / 4);
    set(statement[1], statement[0], std::move(*values));
}

std::optional<Values> Expressions::rearranged(const Statement& statement) {
    const auto joined = [&](std::span<const Id> ids) {
        Values all;
        for (const Id id : ids) all.insert(all.end(), (*this)[id].begin(), (*this)[id].end());
        return all;
    };
    const auto placeIn = [&](std::size_t word) {
        std::uint32_t offset = 0;
        Id type = results_[statement[word]].type;
        for (const std::uint32_t index : statement.operands.subspan(word + 1))
            type = module_.partOf(type, index, offset);
        return static_cast<std::ptrdiff_t>(offset);
    };
    const auto size = [&] { return module_.type(statement[0]).size; };
    switch (statement.op) {
        case spv::OpConstant: return Values{graph_.constant(statement[2])};
        case spv::OpConstantTrue: return Values{allOnes};
        case spv::OpConstantFalse:
        case spv::OpConstantNull:
        case spv::OpUndef: return Values(size(), zero);
        case spv::OpConstantComposite:
        case spv::OpCompositeConstruct:
        case spv::OpCopyObject:
        case spv::OpBitcast:
        case spv::OpImage: return joined(statement.operands.subspan(2));
        case spv::OpCompositeExtract: {
            const auto first = (*this)[statement[2]].begin() + placeIn(2);
            return Values(first, first + static_cast<std::ptrdiff_t>(size()));
        }
        case spv::OpCompositeInsert: {
            Values whole = (*this)[statement[3]];
            std::ranges::copy((*this)[statement[2]], whole.begin() + placeIn(3));
            return whole;
        }
        case spv::OpVectorShuffle: {
            const Values both = joined(statement.operands.subspan(2).first(2));
            Values chosen;
            for (const std::uint32_t index : statement.operands.subspan(4)) chosen.push_back(both.at(index));
            return chosen;
        }
        case spv::OpVectorExtractDynamic: return Values{graph_.pick((*this)[statement[3]][0], (*this)[statement[2]])};
        default: return std::nullopt;
    }
}

std::optional<Terms> Expressions::computed(const Statement& statement) const {
    switch (statement.op) {
        case spv::OpExtInst: return builtIn(statement);
        case spv::OpDot: return Terms{dotProduct(termsOf(statement[2]), termsOf(statement[3]))};
        case spv::OpVectorTimesMatrix:
        case spv::OpMatrixTimesVector:
        case spv::OpMatrixTimesMatrix:
        case spv::OpOuterProduct: return matrixProduct(statement);
        case spv::OpTranspose: {
            const Terms matrix = termsOf(statement[2]);
            const std::size_t columns = typeOf(statement[2]).count;
            Terms turned;
            for (std::size_t i = 0; i < matrix.size(); ++i)
                turned.push_back(matrix[i % columns * (matrix.size() / columns) + i / columns]);
            return turned;
        }
        case spv::OpAny:
        case spv::OpAll: {
            const bool needsAll = statement.op == spv::OpAll;
            Term result(graph_, needsAll ? allOnes : zero);
            for (const Term& part : termsOf(statement[2])) result = needsAll ? result & part : result | part;
            return Terms{result};
        }
        case spv::OpImageSampleImplicitLod:
        case spv::OpImageSampleExplicitLod:
        case spv::OpImageSampleProjImplicitLod:
        case spv::OpImageSampleProjExplicitLod:
        case spv::OpImageSampleDrefImplicitLod:
        case spv::OpImageSampleDrefExplicitLod:
        case spv::OpImageSampleProjDrefImplicitLod:
        case spv::OpImageSampleProjDrefExplicitLod:
        case spv::OpImageFetch: return lookUp(statement);
        case spv::OpImageQuerySizeLod: {
            const Term sampler = termsOf(statement[2])[0];
            Terms size{make(Op::TextureWidth, 0, 0, sampler), make(Op::TextureHeight, 0, 0, sampler)};
            size.resize(module_.type(statement[0]).size, Term::bits(1));
            return size;
        }
        default: return partByPart(statement);
    }
}

std::optional<Terms> Expressions::partByPart(const Statement& statement) const {
    if (statement.op < spv::OpConvertFToU || statement.op > spv::OpFwidth) return std::nullopt;
    Terms result;
    for (std::size_t i = 0; i < module_.type(statement[0]).size; ++i) {
        // A scalar stands for every part, and the last operand for those that the statement lacks.
        const auto operand = [&](std::size_t word) {
            const Values& values = (*this)[statement[std::min(word, statement.operands.size() - 1)]];
            return Term(graph_, values[std::min(i, values.size() - 1)]);
        };
        std::optional<Term> part = floatOperation(statement.op, operand(2), operand(3));
        if (!part) part = wholeOperation(statement.op, operand(2), operand(3));
        if (statement.op == spv::OpSelect) part = choose(operand(2), operand(3), operand(4));
        if (!part) return std::nullopt;
        result.push_back(*part);
    }
    return result;
}

std::optional<Terms> Expressions::builtIn(const Statement& statement) const {
    std::vector<Terms> arguments;
    for (const Id id : statement.operands.subspan(4)) arguments.push_back(termsOf(id));
    return callBuiltIn(statement[3], arguments);
}

Terms Expressions::matrixProduct(const Statement& statement) const {
    const Terms left = termsOf(statement[2]);
    const Terms right = termsOf(statement[3]);
    if (statement.op == spv::OpVectorTimesMatrix) {
        Terms row;
        for (auto column = right.begin(); column != right.end(); column += std::ssize(left))
            row.push_back(dotProduct(left, Terms(column, column + std::ssize(left))));
        return row;
    }
    const std::size_t shared = statement.op == spv::OpOuterProduct ? 1 : typeOf(statement[2]).count;
    const std::size_t rows = left.size() / shared;
    Terms product(rows * right.size() / shared);
    for (std::size_t i = 0; i < product.size(); ++i) {
        for (std::size_t k = 0; k < shared; ++k)
            product[i] = left[k * rows + i % rows] * right[i / rows * shared + k] + product[i];
    }
    return product;
}

Terms Expressions::offsetOfLookUp(const Statement& statement) const {
    const std::uint32_t given = statement[4];
    const bool hasOffset = (given & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)) != 0;
    return hasOffset ? termsOf(statement.operands.back()) : Terms();
}

Terms Expressions::lookUp(const Statement& statement) const {
    const Type& resultType = module_.type(statement[0]);
    if (!typeOf(statement[2]).isPlainSampler) {
        // GL gives opaque black for a sampler that has no texture of its kind.
        Terms black{0, 0, 0, resultType.isFloat ? Term(1) : Term::bits(1)};
        black.resize(resultType.size);
        return black;
    }
    // Textures have one level, so a level, a bias and gradients change nothing.
    const Term sampler = termsOf(statement[2])[0];
    const bool isFetch = statement.op == spv::OpImageFetch;
    const bool projects =
        statement.op == spv::OpImageSampleProjImplicitLod || statement.op == spv::OpImageSampleProjExplicitLod;
    const Terms offset = offsetOfLookUp(statement);
    Terms at = termsOf(statement[3]);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (projects) at[axis] = at[axis] * (1 / at[2]);
        if (offset.empty()) continue;
        const Term side = make(axis == 0 ? Op::TextureWidth : Op::TextureHeight, 0, 0, sampler);
        at[axis] = isFetch ? make(Op::IntAdd, at[axis], offset[axis])
                           : at[axis] + make(Op::FromInt, offset[axis]) / make(Op::FromInt, side);
    }
    const Term texel = make(isFetch ? Op::Fetch : Op::Sample, at[0], at[1], sampler);
    Terms channels;
    for (const Word shift : {0U, 8U, 16U, 24U}) channels.push_back(make(Op::Channel, texel, Term::bits(shift)));
    return channels;
}

}  // namespace quadshot::interpreter
