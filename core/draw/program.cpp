#include "core/draw/program.h"

namespace quadshot {
namespace {

Program builtIn(const std::string& name, const std::string& vertexColor, const std::string& fragmentBody) {
    const std::string varyings = "varying vec4 v_fragmentColor;\nvarying vec2 v_texCoord;\n";
    const std::string vertex = "attribute vec4 a_position;\nattribute vec2 a_texCoord;\nattribute vec4 a_color;\n" +
                               varyings +
                               "void main() {\n"
                               "    gl_Position = CC_MVPMatrix * a_position;\n"
                               "    v_texCoord = a_texCoord;\n"
                               "    v_fragmentColor = " +
                               vertexColor + ";\n}\n";
    return {name, {"", vertex}, {"", varyings + "void main() {\n" + fragmentBody + "\n}\n"}};
}

}  // namespace

Program Program::sprite() {
    return builtIn("sprite", "a_color", "gl_FragColor = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);");
}

Program Program::grey() {
    return builtIn("grey", "a_color",
                   "vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);\n"
                   "gl_FragColor = vec4(vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722))), color.a);");
}

Program Program::color() {
    return builtIn("color", "a_color", "gl_FragColor = v_fragmentColor;");
}

Program Program::drawNode() {
    return builtIn("shapes", "vec4(a_color.rgb * a_color.a, a_color.a)",
                   "gl_FragColor = v_fragmentColor * step(length(v_texCoord), 1.0);");
}

}  // namespace quadshot
