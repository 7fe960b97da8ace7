#include "core/scene/nodes/motion_streak/streak_moment.h"

#include "core/base/fields.h"
#include "core/base/json_builder.h"
#include "core/base/limits.h"

namespace quadshot {

StreakMoment readStreakMoment(const Value& value) {
    Fields fields(value);
    StreakMoment moment;
    fields.read("color", moment.color, &Value::color);
    const std::vector<Value> trail = fields.list("trail");
    limits::particles.check(trail.size(), value.location());
    for (const Value& rung : trail) {
        const std::vector<Value> parts = rung.tuple(5, 5, "[x, y, x, y, life]");
        moment.trail.push_back(
            {{parts[0].number(), parts[1].number()}, {parts[2].number(), parts[3].number()}, parts[4].number(0, 1)});
    }
    fields.finish("streakMoment");
    return moment;
}

Json toJson(const StreakMoment& moment) {
    const auto writeRung = [](const StreakMoment::Rung& rung) {
        return Json::Array{rung.left.x, rung.left.y, rung.right.x, rung.right.y, rung.life};
    };
    JsonBuilder out;
    return out.setUnless("color", moment.color, white).set("trail", Json::arrayOf(moment.trail, writeRung)).take();
}

}  // namespace quadshot
