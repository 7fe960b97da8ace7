#include "core/base/encoding.h"

#include <memory>

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>
extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

#include "core/base/limits.h"

namespace quadshot {
namespace {

enum class Inflated : std::uint8_t { Whole, NeedsRoom, Damaged };

/// Inflates into `out`, and shrinks it to what was written.
Inflated inflateInto(std::string& out, std::string_view bytes, Compression compression) {
    std::size_t size = 0;
    if (compression == Compression::Zstd) {
        size = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
        if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return Inflated::NeedsRoom;
        if (ZSTD_isError(size) != 0) return Inflated::Damaged;
    } else {
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        const auto run = compression == Compression::Gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
        const libdeflate_result result = run(inflater.get(), bytes.data(), bytes.size(), out.data(), out.size(), &size);
        if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return Inflated::NeedsRoom;
        if (result != LIBDEFLATE_SUCCESS) return Inflated::Damaged;
    }
    out.resize(size);
    return Inflated::Whole;
}

}  // namespace

std::string toBase64(std::string_view bytes) {
    std::string text(bytes.size() * 2 + 8, '\0');
    base64_encodestate state;
    base64_init_encodestate(&state);
    auto size = static_cast<std::size_t>(
        base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state));
    size += static_cast<std::size_t>(base64_encode_blockend(text.data() + size, &state));
    text.resize(size);
    std::erase(text, '\n');
    return text;
}

std::string fromBase64(std::string_view encoded) {
    // libb64 passes over other characters, but without Debian's patches it reads past its table for "{".
    std::string text(encoded);
    std::erase(text, '{');
    std::string bytes(text.size() + 4, '\0');
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(static_cast<std::size_t>(
        base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
    return bytes;
}

std::string inflate(std::string_view bytes, Compression compression, const SourceLocation& location) {
    const auto max = static_cast<std::size_t>(limits::inflatedBytes.max);
    for (std::size_t room = 4096;; room = std::min(room * 8, max)) {
        std::string out(room, '\0');
        const Inflated result = inflateInto(out, bytes, compression);
        if (result == Inflated::Whole) return out;
        if (result == Inflated::Damaged) throw InputError(location, "the compressed data is damaged");
        if (room == max) limits::inflatedBytes.check(room + 1, location);
    }
}

}  // namespace quadshot
