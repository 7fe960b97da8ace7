#include "core/image/parallel_bitmaps.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <map>
#include <optional>
#include <vector>

#include "core/platform/background.h"
#include "core/platform/cpu.h"

namespace quadshot {
namespace {

/// The bitmaps of one round need only those of earlier rounds.
class BitmapRounds {
public:
    /// Returns the first round in which others can use it.
    std::size_t add(const Bitmap& bitmap) {
        if (const auto known = readyIn_.find(&bitmap); known != readyIn_.end()) return known->second;
        const std::optional<Bitmap::Recipe> recipe = bitmap.recipe();
        if (!recipe) {
            bitmap.top();
            return readyIn_[&bitmap] = 0;
        }
        std::size_t round = 0;
        for (const auto& source : recipe->sources) round = std::max(round, add(*source));
        rounds_.resize(std::max(rounds_.size(), round + 1));
        rounds_[round].push_back(&bitmap);
        return readyIn_[&bitmap] = round + 1;
    }

    const std::vector<std::vector<const Bitmap*>>& rounds() const { return rounds_; }

private:
    std::map<const Bitmap*, std::size_t> readyIn_;
    std::vector<std::vector<const Bitmap*>> rounds_;
};

void makeRound(std::span<const Bitmap* const> round) {
    std::vector<std::exception_ptr> failures(round.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < round.size(); index = next++) {
            try {
                round[index]->top();
            } catch (...) {
                failures[index] = std::current_exception();
            }
        }
    };
    // Each thread holds a whole image's rows while it decodes, so many threads would take much memory.
    constexpr std::size_t maxThreads = 4;
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min({maxThreads, std::size_t{usableCores()}, round.size()}))
        helpers.push_back(inBackground(work));
    work();
    helpers.clear();
    // The first is thrown, so that the error does not depend on the threads.
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace

void makeOnAllCores(std::span<const Bitmap* const> bitmaps) {
    BitmapRounds work;
    for (const Bitmap* bitmap : bitmaps) work.add(*bitmap);
    for (const std::vector<const Bitmap*>& round : work.rounds()) makeRound(round);
}

}  // namespace quadshot
