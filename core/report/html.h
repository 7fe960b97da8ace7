#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quadshot {

/// This is a piece of a page. Text is escaped on its way in, so a name from a scene cannot become markup.
class Html {
public:
    Html() = default;
    Html(std::string_view text);
    Html(const std::string& text) : Html(std::string_view(text)) {}
    Html(const char* text) : Html(std::string_view(text)) {}

    /// This is only for what we wrote ourselves.
    static Html ofMarkup(std::string markup);

    const std::string& markup() const { return markup_; }
    std::size_t size() const { return markup_.size(); }
    bool empty() const { return markup_.empty(); }

    Html& operator+=(const Html& more) {
        markup_ += more.markup_;
        return *this;
    }
    friend Html operator+(Html left, const Html& right) { return std::move(left += right); }

private:
    std::string markup_;
};

using HtmlAttributes = std::vector<std::pair<std::string_view, Html>>;

/// The tag may be followed by its classes: "span.badge.warned".
Html element(std::string_view tag, const HtmlAttributes& attributes, const Html& content);
inline Html element(std::string_view tag, const Html& content) {
    return element(tag, {}, content);
}

/// `file` has the bytes of a PNG, JPEG or WebP file.
std::string imageUrl(std::string_view file);

/// Replaces each {{name}} in a template. What it puts in is not searched again.
Html fillSlots(std::string_view markup, std::initializer_list<std::pair<std::string_view, Html>> slots);

}  // namespace quadshot
