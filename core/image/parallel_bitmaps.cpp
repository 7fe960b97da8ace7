#include "core/image/parallel_bitmaps.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <set>
#include <vector>

#include "core/platform/background.h"
#include "core/platform/cpu.h"

namespace quadshot {

void makeOnAllCores(std::vector<const Bitmap*> bitmaps) {
    std::set<const Bitmap*> seen;
    std::erase_if(bitmaps, [&](const Bitmap* bitmap) { return !seen.insert(bitmap).second; });
    std::vector<std::exception_ptr> failures(bitmaps.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < bitmaps.size(); index = next++) {
            try {
                bitmaps[index]->top();
            } catch (...) {
                failures[index] = std::current_exception();
            }
        }
    };
    // Each thread holds a whole image's rows while it decodes, so many threads would take much memory.
    constexpr std::size_t maxThreads = 4;
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min({maxThreads, std::size_t{usableCores()}, bitmaps.size()}))
        helpers.push_back(inBackground(work));
    work();
    helpers.clear();
    // The first is thrown, so that the error does not depend on the threads.
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace quadshot
