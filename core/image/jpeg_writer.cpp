#include "core/image/jpeg_writer.h"

#include <cstdio>
#include <memory>
#include <new>
#include <utility>

#include <jpeglib.h>

namespace quadshot {
namespace {

/// Gathers a file in a string, which it doubles whenever libjpeg has filled it.
struct JpegOutput : jpeg_destination_mgr {
    JpegOutput() : jpeg_destination_mgr{} {
        init_destination = [](j_compress_ptr writer) { of(writer).grow(); };
        empty_output_buffer = [](j_compress_ptr writer) -> boolean {
            of(writer).grow();
            return TRUE;
        };
        term_destination = [](j_compress_ptr writer) {
            of(writer).file.resize(of(writer).file.size() - writer->dest->free_in_buffer);
        };
    }

    static JpegOutput& of(j_compress_ptr writer) { return *static_cast<JpegOutput*>(writer->client_data); }

    void grow() {
        constexpr std::size_t firstBytes = 65'536;
        const std::size_t filled = file.size();
        file.resize(filled == 0 ? firstBytes : 2 * filled);
        next_output_byte = reinterpret_cast<JOCTET*>(file.data()) + filled;
        free_in_buffer = file.size() - filled;
    }

    std::string file;
};

}  // namespace

std::string encodeJpeg(const Image& image, int quality) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct writer{};
    writer.err = jpeg_std_error(&errors);
    // Every image within the limits has a size that JPEG allows, so only memory can run out.
    errors.error_exit = [](j_common_ptr /*writer*/) { throw std::bad_alloc(); };
    jpeg_CreateCompress(&writer, JPEG_LIB_VERSION, sizeof writer);
    const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> closer(&writer, jpeg_destroy_compress);

    JpegOutput output;
    writer.dest = &output;
    writer.client_data = &output;
    writer.image_width = static_cast<JDIMENSION>(image.size().width);
    writer.image_height = static_cast<JDIMENSION>(image.size().height);
    writer.input_components = sizeof(Color);
    writer.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&writer);
    jpeg_set_quality(&writer, quality, TRUE);
#ifdef __wasm__
    // The library has no vector code for WebAssembly, and the compiler vectorises only this method.
    writer.dct_method = JDCT_FLOAT;
#endif
    jpeg_start_compress(&writer, TRUE);
    for (int y = 0; y < image.size().height; ++y) {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): libjpeg only reads the row.
        auto* row = reinterpret_cast<JSAMPROW>(const_cast<Color*>(image.row(y).data()));
        jpeg_write_scanlines(&writer, &row, 1);
    }
    jpeg_finish_compress(&writer);
    return std::move(output.file);
}

}  // namespace quadshot
