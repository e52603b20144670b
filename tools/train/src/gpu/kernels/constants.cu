// What the engine and the trainer have too. They assert that it agrees when they compile this.

constexpr int PATTERNS = 8770;
constexpr int FEATURES = 64;
constexpr int ENCODER = 512;
constexpr int EMBEDDING = 128;
constexpr int WIDTH = 64;
constexpr int LINE_FEATURES = 64;
constexpr int L1 = 16;
constexpr int L2 = 32;
constexpr int POLICY = 9;
constexpr int OUTPUTS = 2;
constexpr int PHASES = 4;
constexpr int FREE_MOVE = 9;

constexpr float L1_STEP = 1.0f / 64;
constexpr float POLICY_STEP = 1.0f / 16;
constexpr float ACTIVATION_CAP = 8;
constexpr float SCORE_PER_LOGIT = 173.7178f;

constexpr float RISK_CHANCE = 0.1f;
constexpr float RISK_WEIGHT = 0.005f;
constexpr float LEAST_SHORTFALL = 4;
constexpr float GREATEST_SHORTFALL = 800;
constexpr float POLICY_WEIGHT = 0.004f;
constexpr float VARIANCE_DECAY = 0.99f;
