#pragma once

#include <string>

#include "core/base/geometry.h"

namespace quadshot {

// A scene's cases differ in what follows its name: "@show=Canvas~bag", "@lang=de" and "@720x1280" or "@device=notch",
// in this order. Each is part of a file's name, on any system.

std::string shownSuffix(std::string_view path);
std::string languageSuffix(std::string_view language);
std::string sizeSuffix(Size size);
std::string deviceSuffix(std::string_view device);

/// Gives all of those suffixes at the end of a key.
std::string_view variantSuffixOf(std::string_view key);
std::string withoutVariantSuffix(std::string_view key);

bool namesShownNode(std::string_view suffix);
bool namesLanguage(std::string_view suffix);
bool namesDevice(std::string_view suffix);

}  // namespace quadshot
