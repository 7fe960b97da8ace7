#include "core/platform/file_stream.h"

#include <array>
#include <cerrno>
#include <cstddef>
#include <istream>
#include <streambuf>

#include <unistd.h>

namespace quadshot {
namespace {

class DescriptorBuffer : public std::streambuf {
public:
    explicit DescriptorBuffer(int descriptor) : descriptor_(descriptor) {}
    DescriptorBuffer(const DescriptorBuffer&) = delete;
    DescriptorBuffer& operator=(const DescriptorBuffer&) = delete;
    ~DescriptorBuffer() override { close(descriptor_); }

protected:
    int_type underflow() override {
        const std::streamsize count = readSome(block_.data(), std::ssize(block_));
        setg(block_.data(), block_.data(), block_.data() + count);
        return count > 0 ? traits_type::to_int_type(block_[0]) : traits_type::eof();
    }

    std::streamsize xsgetn(char* bytes, std::streamsize wanted) override {
        if (wanted < std::ssize(block_)) return std::streambuf::xsgetn(bytes, wanted);
        std::streamsize done = std::streambuf::xsgetn(bytes, egptr() - gptr());
        for (std::streamsize count = 1; count > 0 && done < wanted; done += count)
            count = readSome(bytes + done, wanted - done);
        return done;
    }

    pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*which*/) override {
        if (from == std::ios::cur) offset -= egptr() - gptr();
        const int whence = from == std::ios::beg ? SEEK_SET : from == std::ios::cur ? SEEK_CUR : SEEK_END;
        const off_type reached = lseek(descriptor_, offset, whence);
        if (reached >= 0) setg(nullptr, nullptr, nullptr);
        return reached;
    }

    pos_type seekpos(pos_type position, std::ios::openmode which) override {
        return seekoff(position, std::ios::beg, which);
    }

private:
    /// An error ends the file early, which fails the stream.
    std::streamsize readSome(char* bytes, std::streamsize most) const {
        for (;;) {
            const std::streamsize count = read(descriptor_, bytes, static_cast<std::size_t>(most));
            if (count >= 0) return count;
            if (errno != EINTR) return 0;
        }
    }

    int descriptor_;
    std::array<char, 4096> block_{};
};

class DescriptorStream : public std::istream {
public:
    explicit DescriptorStream(int descriptor) : std::istream(nullptr), buffer_(descriptor) { rdbuf(&buffer_); }

private:
    DescriptorBuffer buffer_;
};

}  // namespace

std::unique_ptr<std::istream> streamOf(int descriptor) {
    return std::make_unique<DescriptorStream>(descriptor);
}

}  // namespace quadshot
