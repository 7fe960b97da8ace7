#pragma once

#include <string_view>

namespace quadshot {

/// Copies of a node differ only in the end of their names, which this takes off.
inline std::string_view stemOfName(std::string_view name) {
    name = name.substr(0, name.find(" copy"));
    return name.substr(0, name.find_last_not_of("0123456789-_ ,") + 1);
}

/// With no `rowNames`, every child is a row.
inline bool isNameOfRow(std::string_view name, std::string_view rowNames) {
    return rowNames.empty() || stemOfName(name) == rowNames;
}

}  // namespace quadshot
