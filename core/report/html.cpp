#include "core/report/html.h"

#include <algorithm>

#include "core/base/encoding.h"
#include "core/base/invariant.h"
#include "core/base/text.h"

namespace quadshot {

Html::Html(std::string_view text) {
    for (const char c : printable(text)) {
        switch (c) {
            case '&': markup_ += "&amp;"; break;
            case '<': markup_ += "&lt;"; break;
            case '>': markup_ += "&gt;"; break;
            case '"': markup_ += "&quot;"; break;
            default: markup_ += c;
        }
    }
}

Html Html::ofMarkup(std::string markup) {
    Html html;
    html.markup_ = std::move(markup);
    return html;
}

Html element(std::string_view tag, const HtmlAttributes& attributes, const Html& content) {
    const std::string name(tag.substr(0, tag.find('.')));
    std::string markup = '<' + name;
    if (name.size() < tag.size()) {
        std::string classes(tag.substr(name.size() + 1));
        std::ranges::replace(classes, '.', ' ');
        markup += " class=\"" + classes + '"';
    }
    for (const auto& [key, value] : attributes) markup += ' ' + std::string(key) + "=\"" + value.markup() + '"';
    markup += '>';
    if (name != "img" && name != "input") {
        const std::string end = "</" + name + '>';
        markup.reserve(markup.size() + content.size() + end.size());
        markup.append(content.markup()).append(end);
    }
    return Html::ofMarkup(std::move(markup));
}

std::string imageUrl(std::string_view file) {
    if (file.starts_with("\xFF\xD8")) return "data:image/jpeg;base64," + toBase64(file);
    return (file.starts_with("RIFF") ? "data:image/webp;base64," : "data:image/png;base64,") + toBase64(file);
}

Html fillSlots(std::string_view markup, std::initializer_list<std::pair<std::string_view, Html>> slots) {
    constexpr std::string_view opening = "{{";
    constexpr std::string_view closing = "}}";
    std::string filled;
    std::size_t size = markup.size();
    for (const auto& [name, content] : slots) size += content.size();
    filled.reserve(size);
    for (std::size_t start = markup.find(opening); start != std::string_view::npos; start = markup.find(opening)) {
        filled += markup.substr(0, start);
        markup.remove_prefix(start + opening.size());
        const std::string_view name = markup.substr(0, markup.find(closing));
        const auto slot = std::ranges::find(slots, name, &std::pair<std::string_view, Html>::first);
        QUADSHOT_ASSERT(slot != slots.end());
        filled += slot->second.markup();
        markup.remove_prefix(name.size() + closing.size());
    }
    return Html::ofMarkup(std::move(filled.append(markup)));
}

}  // namespace quadshot
