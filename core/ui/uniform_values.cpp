#include "core/ui/uniform_values.h"

namespace quadshot::ui {

UniformValues readUniformValues(const Value& value) {
    UniformValues values;
    for (const Value& item : value.list()) {
        const std::vector<Value> parts = item.tuple(4, 4, "[pass, name, index, number]");
        values.numbers[{parts[0].integer(0), parts[1].text(), parts[2].integer(0, 3)}] = parts[3].number();
    }
    return values;
}

Json toJson(const UniformValues& values) {
    return Json::arrayOf(values.numbers, [](const auto& each) {
        const auto& [pass, name, index] = each.first;
        return Json::Array{pass, name, index, each.second};
    });
}

}  // namespace quadshot::ui
