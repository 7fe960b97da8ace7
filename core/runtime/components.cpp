#include "core/runtime/components.h"

namespace quadshot {
namespace {

class Velocity {
public:
    explicit Velocity(Fields& fields) : spin_(fields.number("spin", 0)) {
        fields.read("velocity", velocity_, &Value::vec2);
    }

    void operator()(NodeRef target, float dt) const {
        Transform& transform = target.editTransform();
        transform.position += Vec3(velocity_ * dt, 0);
        transform.rotation.z += spin_ * dt;
    }

private:
    Vec2 velocity_{};
    float spin_;
};

template <typename Type>
Component makeComponent(Fields& fields) {
    return {Type(fields)};
}

constexpr auto componentTypes = std::to_array<std::pair<std::string_view, Component (*)(Fields&)>>({
    {"Velocity", makeComponent<Velocity>},
});

}  // namespace

Component readComponent(const Value& value) {
    Fields fields(value);
    const Value type = fields.need("type");
    Component component = type.lookUp(componentTypes)(fields);
    if (const auto name = fields.find("name")) name->text();  // only for those who read the file
    component.enabled = fields.flag("enabled", true);
    component.priority = fields.integer("priority", 0);
    fields.finish(type.text());
    return component;
}

}  // namespace quadshot
