#include "core/platform/file_stream.h"

#include <filesystem>
#include <istream>
#include <string>

#include <gtest/gtest.h>

#include "core/platform/disk.h"
#include "core/platform/output_file.h"

namespace quadshot::testing {

TEST(FileStream, MixesShortReadsLongReadsAndSeeks) {
    std::string bytes;
    for (int i = 0; bytes.size() < 30'000; ++i) bytes += std::to_string(i);
    const std::string file = ::testing::TempDir() + "quadshot-file-stream";
    writeFileAtomically(file, bytes);
    std::error_code error;
    const auto stream = Disk().open(file, error);
    std::filesystem::remove(file);
    const auto next = [&](std::size_t count) {
        std::string part(count, '\0');
        part.resize(static_cast<std::size_t>(stream->read(part.data(), std::ssize(part)).gcount()));
        return part;
    };

    EXPECT_EQ(next(10), bytes.substr(0, 10));
    EXPECT_EQ(next(9000), bytes.substr(10, 9000));
    EXPECT_EQ(next(5), bytes.substr(9010, 5));
    EXPECT_EQ(stream->seekg(-15, std::ios::cur).tellg(), 9000);
    EXPECT_EQ(next(40'000), bytes.substr(9000));
    EXPECT_TRUE(stream->eof());
}

}  // namespace quadshot::testing
