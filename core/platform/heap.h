#pragma once

#include <cstddef>
#include <future>

namespace quadshot {

/// Keeps freed memory and asks for huge pages, as page faults are a third of a short run.
void tuneHeap();

/// Gives that memory back. It lowers the peak before large blocks, which seldom fit the gaps.
void releaseFreeHeap();

/// Has another core take the page faults of about this many bytes that are soon to be allocated. Keep the result for
/// as long as that helps: dropping it waits for the other core.
[[nodiscard]] std::future<void> prefaultHeap(std::size_t bytes);

}  // namespace quadshot
