#include "core/image/formats/packed.h"

#include <algorithm>
#include <memory>
#include <new>

#include <zlib.h>

#include "core/base/diagnostics.h"
#include "core/image/formats/format.h"

namespace quadshot::formats {
namespace {

constexpr std::string_view gzipSignature = "\x1F\x8B";
constexpr std::string_view cczSignature = "CCZ!";
constexpr std::string_view encryptedCczSignature = "CCZp";
constexpr std::size_t cczHeaderBytes = 16;

void seekToPackedData(std::istream& stream) {
    stream.clear();
    stream.seekg(0);
    const std::string start = readBytes(stream, cczHeaderBytes);
    if (start.starts_with(encryptedCczSignature))
        throw InputError("this CCZ file is encrypted; export it without content protection");
    stream.clear();
    stream.seekg(start.starts_with(cczSignature) ? std::streamoff{cczHeaderBytes} : 0);
}

}  // namespace

bool isPacked(std::string_view start) {
    return start.starts_with(gzipSignature) || start.starts_with(cczSignature) ||
           start.starts_with(encryptedCczSignature);
}

// This uses zlib because libdeflate cannot stop after a header.
std::string unpack(std::istream& stream, std::size_t maxBytes) {
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    constexpr std::size_t stepBytes = 16 << 10;
    seekToPackedData(stream);
    z_stream state{};
    if (inflateInit2(&state, zlibOrGzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanup(&state, inflateEnd);

    std::string in;
    std::string out;
    for (int status = Z_OK; status != Z_STREAM_END && out.size() < maxBytes;) {
        if (state.avail_in == 0) {
            in = readBytes(stream, stepBytes);
            state.next_in = reinterpret_cast<Bytef*>(in.data());
            state.avail_in = static_cast<uInt>(in.size());
        }
        const std::size_t done = out.size();
        out.resize(std::min(done + stepBytes, maxBytes));
        state.next_out = reinterpret_cast<Bytef*>(out.data() + done);
        state.avail_out = static_cast<uInt>(out.size() - done);
        status = ::inflate(&state, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) throw InputError("the compressed data is damaged or cut short");
        out.resize(out.size() - state.avail_out);
    }
    return out;
}

}  // namespace quadshot::formats
