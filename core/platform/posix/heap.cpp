#include "core/platform/heap.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/platform/cpu.h"

namespace quadshot {
namespace {

constexpr int megabyte = 1 << 20;
constexpr int maxKeptFree = 256 * megabyte;

bool isUnlimited(int resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

/// Grows the heap by addresses alone, and asks that they get huge pages when they are used.
void reserveHugePages() {
    // The addresses would count against a limit.
    if (!isUnlimited(RLIMIT_AS) || !isUnlimited(RLIMIT_DATA)) return;
    char* const start = static_cast<char*>(sbrk(0));
    mallopt(M_TOP_PAD, maxKeptFree - 2 * megabyte);
    void* volatile block = malloc(megabyte);
    free(block);
    madvise(start, static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - start), MADV_HUGEPAGE);
}

}  // namespace

void tuneHeap() {
    // A block that is mapped by itself is given back when it is freed, and the next one is faulted in anew.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, maxKeptFree);
    mallopt(M_ARENA_MAX, 1);
    // The fast bins put off merging, which is dearer once a freed tree has left the cache.
    mallopt(M_MXFAST, 0);
    reserveHugePages();
    mallopt(M_TOP_PAD, 4 * megabyte);
}

void releaseFreeHeap() {
    malloc_trim(0);
}

std::future<void> prefaultHeap(std::size_t bytes) {
    constexpr std::size_t blockSize = megabyte;
    if (bytes < blockSize || usableCores() == 1) return {};
    // These blocks are freed on return, so they are the memory that malloc() hands out next.
    std::vector<std::unique_ptr<void, void (*)(void*)>> blocks;
    std::vector<char*> starts;
    const auto pageSize = static_cast<std::uintptr_t>(getpagesize());
    for (std::size_t taken = 0; taken < std::min<std::size_t>(bytes, maxKeptFree / 2); taken += blockSize) {
        auto* block = static_cast<char*>(blocks.emplace_back(malloc(blockSize), free).get());
        if (block != nullptr) starts.push_back(block - reinterpret_cast<std::uintptr_t>(block) % pageSize);
    }
    // This changes no byte, so it is safe while the memory is in use. A kernel before 5.14 refuses it, to no harm.
    return std::async(std::launch::async, [starts = std::move(starts)] {
        for (char* start : starts) madvise(start, blockSize, MADV_POPULATE_WRITE);
    });
}

}  // namespace quadshot
