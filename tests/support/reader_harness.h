#pragma once

#include "core/base/source.h"

namespace quadshot::testing {

/// A scratch project in which one file is replaced by any bytes, and a scene that uses it is taken to its draw list.
/// An image is decoded as well.
class ReaderHarness {
public:
    /// The readers are the folders of tests/fuzz/inputs.
    explicit ReaderHarness(std::string_view reader);
    ReaderHarness(const ReaderHarness&) = delete;
    ReaderHarness& operator=(const ReaderHarness&) = delete;
    ~ReaderHarness();

    /// Whether the bytes were accepted. Anything but success or an InputError is a fault.
    bool accepts(std::string_view bytes) const;

private:
    Path folder_;
    Path input_;
    Path scene_;
};

}  // namespace quadshot::testing
