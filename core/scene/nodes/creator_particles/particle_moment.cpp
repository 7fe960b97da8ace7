#include "core/scene/nodes/creator_particles/particle_moment.h"

#include "core/base/fields.h"
#include "core/base/json_builder.h"
#include "core/base/limits.h"
#include "core/scene/exact_time.h"

namespace quadshot {

ParticleMoment readParticleMoment(const Value& value) {
    Fields fields(value);
    ParticleMoment moment;
    moment.time = readSeconds(fields, "time");
    moment.isWaiting = fields.flag("waiting");
    moment.isEmitting = fields.flag("emitting", !moment.isWaiting);
    const std::vector<Value> particles = fields.list("particles");
    limits::particles.check(particles.size(), value.location());
    for (const Value& particle : particles) {
        const std::vector<Value> parts = particle.tuple(6, 6, "[x, y, size, rotation, color, seconds left]");
        moment.particles.push_back({{parts[0].number(), parts[1].number()},
                                    parts[2].number(0),
                                    parts[3].number(),
                                    parts[4].color(),
                                    parts[5].number(0)});
    }
    fields.finish("particleMoment");
    return moment;
}

Json toJson(const ParticleMoment& moment) {
    const auto writeParticle = [](const ParticleMoment::Living& living) {
        return Json::Array{living.position.x, living.position.y,   living.size,
                           living.spin,       toHex(living.color), living.timeLeft};
    };
    JsonBuilder out;
    out.setUnless("time", moment.time, 0).setUnless("waiting", moment.isWaiting, false);
    out.setUnless("emitting", moment.isEmitting, !moment.isWaiting);
    if (!moment.particles.empty()) out.set("particles", Json::arrayOf(moment.particles, writeParticle));
    return out.take();
}

}  // namespace quadshot
