#include <array>
#include <cmath>
#include <cstring>

#include <flatbuffers/flatbuffers.h>
#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/studio/record.h"

namespace quadshot::studio {
namespace {

/// What the records of one file share.
struct BinaryFile {
    explicit BinaryFile(const Source& read)
        : source(read),
          bytes(reinterpret_cast<const std::uint8_t*>(read.bytes.data())),
          verifier(bytes, read.bytes.size(), 1, std::numeric_limits<flatbuffers::uoffset_t>::max()) {}

    const Source& source;
    const std::uint8_t* bytes;
    flatbuffers::Verifier verifier;
    /// Many fields can lead to one table or string, so a small file could stand for any amount.
    double tablesRead = 0;
    double bytesRead = 0;
};

class BinaryRecord final : public Record {
public:
    /// `reference` is the offset of the distance to the table.
    BinaryRecord(std::shared_ptr<BinaryFile> file, std::size_t reference)
        : file_(std::move(file)), offset_(follow(reference)) {
        limits::studioTables.check(++file_->tablesRead, {file_->source.file});
        require(file_->verifier.VerifyTableStart(file_->bytes + offset_) && file_->verifier.EndTable(), offset_);
    }

    bool isSource() const override { return false; }
    SourceLocation location() const override { return {file_->source.file, {0, static_cast<int>(offset_)}}; }

    bool flag(Field field, bool fallback) const override { return byte(field, fallback ? 1 : 0) != 0; }
    std::uint8_t byte(Field field, std::uint8_t fallback) const override {
        return value<std::uint8_t>(field.id).value_or(fallback);
    }
    int integer(Field field, int fallback) const override { return value<std::int32_t>(field.id).value_or(fallback); }
    float number(Field field, float fallback) const override {
        return checked(value<float>(field.id).value_or(fallback));
    }
    int choice(Field field, std::span<const std::string_view> /*names*/) const override { return integer(field, 0); }

    std::string text(Field field, std::string_view /*fallback*/) const override {
        const std::optional<std::size_t> reference = find<flatbuffers::uoffset_t>(field.id);
        return reference ? textAt(*reference) : "";
    }

    Vec2 pair(Field field, Vec2 fallback) const override {
        const Vec2 numbers = value<Vec2>(field.id).value_or(fallback);
        return {checked(numbers.x), checked(numbers.y)};
    }

    std::optional<glm::ivec2> blendFactors(Field field) const override { return value<glm::ivec2>(field.id); }

    Color color(Field field, Color fallback) const override {
        const auto argb = value<std::array<std::uint8_t, 4>>(field.id);
        return argb ? Color{(*argb)[1], (*argb)[2], (*argb)[3], (*argb)[0]} : fallback;
    }

    Rect caps(int id) const override {
        const Vec4 sides = value<Vec4>(id).value_or(Vec4(0));
        return {checked(sides[0]), checked(sides[1]), checked(sides[2]), checked(sides[3])};
    }

    std::unique_ptr<Record> table(Field field) const override {
        const std::optional<std::size_t> reference = find<flatbuffers::uoffset_t>(field.id);
        return reference ? std::make_unique<BinaryRecord>(file_, *reference) : nullptr;
    }

    std::vector<std::unique_ptr<Record>> tables(Field field) const override {
        return list<flatbuffers::uoffset_t>(field.id, [&](std::size_t at) -> std::unique_ptr<Record> {
            return std::make_unique<BinaryRecord>(file_, at);
        });
    }

    std::vector<Vec2> points(Field field) const override {
        return list<Vec2>(field.id, [&](std::size_t at) {
            const auto point = load<Vec2>(at);
            return Vec2(checked(point.x), checked(point.y));
        });
    }

    std::vector<std::string> sheets() const override {
        constexpr int id = 1;
        return list<flatbuffers::uoffset_t>(id, [&](std::size_t at) { return textAt(at); });
    }

private:
    void require(bool isSound, std::size_t offset) const {
        if (isSound) return;
        throw InputError({file_->source.file},
                         fmt::format("it is damaged or cut short: what byte {} refers to is not in the file", offset));
    }

    float checked(float number) const {
        // The editor writes these where it has divided by a size of 0.
        if (!std::isfinite(number)) return 0;
        if (!limits::magnitude.allows(std::abs(number))) limits::magnitude.refuse(std::abs(number), location());
        return number;
    }

    void charge(std::size_t bytes) const {
        file_->bytesRead += static_cast<double>(bytes);
        if (!limits::fileBytes.allows(file_->bytesRead)) limits::fileBytes.refuse(file_->bytesRead, location());
    }

    std::size_t follow(std::size_t reference) const {
        const flatbuffers::uoffset_t distance = file_->verifier.VerifyOffset(reference);
        require(distance != 0, reference);
        return reference + distance;
    }

    /// The offset of a field, if the table has it.
    template <typename T>
    std::optional<std::size_t> find(int id) const {
        const auto* own = reinterpret_cast<const flatbuffers::Table*>(file_->bytes + offset_);
        const auto distance =
            own->GetOptionalFieldOffset(flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(id)));
        if (distance == 0) return std::nullopt;
        require(file_->verifier.Verify(offset_ + distance, sizeof(T)), offset_);
        return offset_ + distance;
    }

    template <typename T>
    T load(std::size_t offset) const {
        T loaded{};
        std::memcpy(static_cast<void*>(&loaded), file_->bytes + offset, sizeof loaded);
        return loaded;
    }

    template <typename T>
    std::optional<T> value(int id) const {
        const std::optional<std::size_t> offset = find<T>(id);
        return offset ? std::optional(load<T>(*offset)) : std::nullopt;
    }

    /// The offset of the first item of a list or a string, and how many it has.
    std::pair<std::size_t, std::size_t> itemsAt(std::size_t reference, std::size_t itemSize) const {
        const std::size_t start = follow(reference);
        require(file_->verifier.VerifyVectorOrString(file_->bytes + start, itemSize), reference);
        const std::size_t count = load<flatbuffers::uoffset_t>(start);
        charge(count * itemSize);
        return {start + sizeof(flatbuffers::uoffset_t), count};
    }

    std::string textAt(std::size_t reference) const {
        const auto [first, count] = itemsAt(reference, 1);
        return validUtf8(std::string_view(file_->source.bytes).substr(first, count));
    }

    template <typename Item, typename Read>
    std::vector<std::invoke_result_t<Read, std::size_t>> list(int id, Read read) const {
        std::vector<std::invoke_result_t<Read, std::size_t>> items;
        if (const std::optional<std::size_t> reference = find<flatbuffers::uoffset_t>(id)) {
            const auto [first, count] = itemsAt(*reference, sizeof(Item));
            for (std::size_t i = 0; i < count; ++i) items.push_back(read(first + i * sizeof(Item)));
        }
        return items;
    }

    std::shared_ptr<BinaryFile> file_;
    std::size_t offset_;
};

}  // namespace

std::unique_ptr<Record> openBinary(const Source& source) {
    const auto refuse = [&](std::string_view format) {
        throw InputError({source.file}, fmt::format("it is in the format of {}, which Cocos2d-x 3.17.2 does not read; "
                                                    "publish it again with Cocos Studio 2.1 or later",
                                                    format));
    };
    const std::string_view start = std::string_view(source.bytes).substr(0, 16);
    if (start.starts_with("Cocostudio")) refuse("Cocos Studio 1.x");
    if (start.find("Node") != std::string_view::npos) refuse("Cocos Studio 2.0 (protobuf)");
    return std::make_unique<BinaryRecord>(std::make_shared<BinaryFile>(source), 0);
}

}  // namespace quadshot::studio
