#pragma once

#include <cstddef>
#include <future>

namespace quadshot {

/// Keeps freed memory and asks for huge pages, as page faults are a third of a short run.
void tuneHeap();

/// Gives that memory back. It is worth it only before a block that is too large to reuse it.
void releaseFreeHeap();

/// Has another core take the page faults of about this many bytes that are soon to be allocated. Keep the result for
/// as long as that helps: dropping it waits for the other core.
[[nodiscard]] std::future<void> prefaultHeap(std::size_t bytes);

}  // namespace quadshot
